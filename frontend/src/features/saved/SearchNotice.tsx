import { Info } from "lucide-preact";
import { libraryVersion } from "../../app/status";
import { attempt } from "../../ui/toast";
import { useLoad } from "../../ui/useLoad";
import type { Album } from "../albums/album";
import { RestoreButtons } from "../search/names";
import { editSearch, loadState } from "./editing";
import "./saved.css";

const OUTCOMES: Record<string, string> = {
  incomplete: "The search goes on with what is left.",
  paused: "The album keeps its photos, but gets no new ones.",
};

/** Tells an album's owner what its search has lost. */
export function SearchNotice({ album }: { album: Album }) {
  const isOwnSearch = album.automatic && album.role === "owner";
  const { data: search } = useLoad(
    async () => (isOwnSearch ? loadState(album.id) : undefined),
    [album.id, libraryVersion.value],
  );
  if (!search?.notes.length) return null;
  return (
    <div class="notice saved-notice" role="status">
      <Info size={18} />
      <p class="grow">{[...search.notes, OUTCOMES[search.state]].join(" ")}</p>
      <RestoreButtons names={search.names} class="chip" />
      <button type="button" class="chip" onClick={() => attempt(() => editSearch(album))}>
        Edit its search
      </button>
    </div>
  );
}
