import { X } from "lucide-preact";
import { useContext } from "preact/hooks";
import { extensions } from "../../app/extensions";
import { Slots } from "../../app/Slots";
import { libraryVersion } from "../../app/status";
import { IconButton } from "../../ui/IconButton";
import { Loaded } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { ScopeContext } from "../scope";
import { fetchPhoto } from "./PhotoViewer";

export function InfoPanel({ id, onClose }: { id: string; onClose: () => void }) {
  const scope = useContext(ScopeContext);
  const state = useLoad(() => fetchPhoto(id), [id, libraryVersion.value]);
  return (
    <aside class="info-panel" aria-label="Information">
      <div class="row">
        <h2 class="grow">Information</h2>
        <IconButton icon={X} label="Close information" onClick={onClose} />
      </div>
      <Loaded state={state}>
        {(photo) => <Slots key={photo.id} of={extensions("infoSections")} props={{ photo, scope }} />}
      </Loaded>
    </aside>
  );
}
