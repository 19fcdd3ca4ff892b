import { Calendar, Camera, Image } from "lucide-preact";
import type { Photo } from "../../api/types";
import { InfoRow } from "../../photos/viewer/InfoRow";
import { formatBytes, formatDate, formatTime } from "../../ui/format";

export function FileFacts({ photo }: { photo: Photo }) {
  const { taken_local: taken, utc_offset: offset, width, height } = photo;
  const [make, model] = [photo.make ?? "", photo.model ?? ""];
  const megapixels = ((width * height) / 1e6).toFixed(1);
  // Many cameras repeat their maker in the model's name.
  const camera = model.toLowerCase().startsWith(make.toLowerCase().split(" ")[0] ?? "")
    ? model
    : `${make} ${model}`;
  return (
    <>
      <InfoRow
        icon={Calendar}
        title={taken ? formatDate(taken) : "No date"}
        detail={taken && `${formatTime(taken)}${offset ? ` · UTC${offset}` : ""}`}
      />
      <InfoRow
        icon={Image}
        title={photo.filename}
        detail={`${megapixels} MP · ${width} × ${height} · ${formatBytes(photo.size)}`}
      />
      {camera && <InfoRow icon={Camera} title={camera} />}
    </>
  );
}
