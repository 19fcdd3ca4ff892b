import { BookPlus } from "lucide-preact";
import { api, data } from "../../api/client";
import type { Query, SearchBody } from "../../api/types";
import { navigate, useParam } from "../../app/address";
import type { QueryProps } from "../../app/extensions";
import { askAlbumText } from "../albums/dialogs";
import { EDITED_ALBUM, requestOf } from "../search/query";
import { EditedSearch } from "./EditedSearch";
import "./saved.css";

async function save(search: Query): Promise<void> {
  const question = {
    title: "Save as album",
    submit: "Save",
    hint: "New photos that match join the album by themselves. It shares none of them until you approve.",
    start: { name: search.text?.slice(0, 200) },
  };
  const album = await askAlbumText(question, (text) =>
    data(api.POST("/api/v1/saved-searches", { body: { ...text, search: search as SearchBody } })),
  );
  if (album) navigate(`/albums/${album.id}`);
}

export function SaveSearch({ query }: QueryProps) {
  const search = requestOf(query);
  const album = useParam(EDITED_ALBUM);
  const asking = Object.entries(search).some(
    ([key, value]) => !["order", "min_score", "similar"].includes(key) && value,
  );
  if (album) return <EditedSearch album={album} search={asking ? search : undefined} />;
  if (!asking) return null;
  return (
    <button type="button" class="chip save-search" onClick={() => save(search)}>
      <BookPlus size={16} /> Save as album
    </button>
  );
}
