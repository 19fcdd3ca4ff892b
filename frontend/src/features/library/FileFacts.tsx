import { Camera, CloudOff, Image, UsersRound } from "lucide-preact";
import type { Photo } from "../../api/types";
import { InfoRow } from "../../photos/viewer/InfoRow";
import { formatBytes } from "../../ui/format";

export function FileFacts({ photo }: { photo: Photo }) {
  const { width, height } = photo;
  const [make, model] = [photo.make ?? "", photo.model ?? ""];
  const megapixels = ((width * height) / 1e6).toFixed(1);
  // Many cameras repeat their maker in the model's name.
  const camera = model.toLowerCase().startsWith(make.toLowerCase().split(" ")[0] ?? "")
    ? model
    : `${make} ${model}`;
  return (
    <>
      <InfoRow
        icon={Image}
        title={photo.filename}
        detail={`${megapixels} MP · ${width} × ${height} · ${formatBytes(photo.size)}`}
      />
      {camera && <InfoRow icon={Camera} title={camera} />}
      {!photo.mine && <InfoRow icon={UsersRound} title={`Shared by ${photo.owner_name}`} />}
      {photo.offline && (
        <InfoRow
          icon={CloudOff}
          title="The original is offline"
          detail="It comes back when its folder or disk is connected again."
        />
      )}
    </>
  );
}
