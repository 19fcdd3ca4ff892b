import { Download, FileText, FileVideo, HardDrive, Unplug } from "lucide-preact";
import { api, data } from "../../api/client";
import type { Photo } from "../../api/types";
import { InfoRow } from "../../photos/viewer/InfoRow";
import { formatBytes } from "../../ui/format";
import { useLoad } from "../../ui/useLoad";
import { HeldRow } from "./Held";

/** Where the original lies, if not with us, and the files that came with it. */
export function PhotoFiles({ photo: { id, mine } }: { photo: Photo }) {
  const files = useLoad(() => data(api.GET("/api/v1/photos/{id}/files", { params: { path: { id } } })), [id]);
  const rows = (files.loading ? [] : (files.data ?? [])).map((file) => {
    if (file.offline) {
      const detail = `${file.name} cannot be found. Connect its drive, or import its folder again.`;
      return <InfoRow key={file.id} icon={Unplug} title="Offline" detail={detail} />;
    }
    if (file.role === "original") {
      const detail = "Tessera keeps no copy of the original.";
      return (
        file.in_place && <InfoRow key={file.id} icon={HardDrive} title="In its own folder" detail={detail} />
      );
    }
    const clip = file.role === "motion";
    const detail = `${clip ? "Motion clip" : "Sidecar"} · ${formatBytes(file.size)}`;
    return (
      <InfoRow key={file.id} icon={clip ? FileVideo : FileText} title={file.name} detail={detail}>
        <a
          class="icon-button"
          href={`/api/v1/photos/${id}/files/${file.id}`}
          download
          aria-label={`Download ${file.name}`}
        >
          <Download size={20} />
        </a>
      </InfoRow>
    );
  });
  return (
    <>
      {mine && <HeldRow photo={id} />}
      {rows}
    </>
  );
}
