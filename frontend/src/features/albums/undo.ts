import { api } from "../../api/client";
import { libraryChanged } from "../../app/status";
import { toast } from "../../ui/toast";
import { type Act, actOn, editOf, type History, undoEdits } from "../edit/undo";

const AT_ONCE = 5000;

const ALBUM_ACTS: History = {
  header: "Tessera-Undo",
  undo: (act_id) => api.POST("/api/v1/albums/undo/{act_id}", { params: { path: { act_id } } }),
};

/** Does something to any number of an album's photos, then says `done` and offers to undo it. */
export function actInAlbum(
  photos: { id: string }[],
  send: (ids: string[]) => Act,
  done: string | (() => string),
): Promise<void> {
  return actOn(photos, send, done, AT_ONCE, ALBUM_ACTS);
}

/** The same for one request about the album itself. */
export async function actOnAlbum(act: Act, done: string): Promise<void> {
  const id = await editOf(act, ALBUM_ACTS);
  libraryChanged();
  if (id) toast(done, () => undoEdits([id], ALBUM_ACTS));
}
