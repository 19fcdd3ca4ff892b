import { SlidersHorizontal } from "lucide-preact";
import { api, data } from "../../api/client";
import type { Query, SearchBody } from "../../api/types";
import { navigate } from "../../app/address";
import { attempt, toast } from "../../ui/toast";
import { useLoad } from "../../ui/useLoad";
import { isMissing } from "../search/names";
import { at, loadState } from "./editing";

async function save(album: string, search: Query): Promise<void> {
  await api.PUT("/api/v1/albums/{album_id}/search", { ...at(album), body: search as SearchBody });
  navigate(`/albums/${album}`);
  toast("Saved the search");
}

/** Stands above the results while they are those of an album's search. */
export function EditedSearch({ album, search }: { album: string; search?: Query }) {
  const { data: loaded } = useLoad(
    () => Promise.all([data(api.GET("/api/v1/albums/{album_id}", at(album))), loadState(album)]),
    [album],
  );
  if (!loaded) return null;
  const [{ name }, { notes, names }] = loaded;
  const leftOut = names.some(isMissing) ? ` ${notes.join(" ")} Saving leaves out what is missing.` : "";
  return (
    <div class="notice saved-notice">
      <SlidersHorizontal size={18} />
      <p class="grow">
        You are editing the search of “{name}”.{leftOut}
      </p>
      <a class="button" href={`/albums/${album}`}>
        Cancel
      </a>
      <button
        type="button"
        class="button primary"
        disabled={!search}
        onClick={() => search && attempt(() => save(album, search))}
      >
        Save changes
      </button>
    </div>
  );
}
