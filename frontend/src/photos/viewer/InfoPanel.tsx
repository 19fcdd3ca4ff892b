import { X } from "lucide-preact";
import { useContext, useRef } from "preact/hooks";
import type { Photo } from "../../api/types";
import { extensions } from "../../app/extensions";
import { Slots } from "../../app/Slots";
import { libraryVersion } from "../../app/status";
import { IconButton } from "../../ui/IconButton";
import { ErrorNotice, Loading } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { ScopeContext } from "../scope";
import { fetchPhoto } from "./fetchPhoto";

/** Give it the id as its key, or the last photo's fields would stay while the next one loads. */
export function InfoPanel({ id, onClose }: { id: string; onClose: () => void }) {
  const scope = useContext(ScopeContext);
  const state = useLoad(() => fetchPhoto(id), [id, libraryVersion.value]);
  // A failed reload must not take away a field that is being typed in.
  const known = useRef<Photo>();
  known.current = state.data ?? known.current;
  const photo = known.current;
  return (
    <aside class="info-panel" aria-label="Information">
      <div class="row">
        <h2 class="grow">Information</h2>
        <IconButton icon={X} label="Close information" onClick={onClose} />
      </div>
      {state.error && <ErrorNotice message={state.error} retry={state.reload} />}
      {photo && <Slots of={extensions("infoSections")} props={{ photo, scope }} />}
      {!photo && !state.error && <Loading />}
    </aside>
  );
}
