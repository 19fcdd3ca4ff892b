/** The server records each act as an edit. Undoing that, unlike doing the opposite, spares other acts. */

import { api, inBatches, messageOf } from "../../api/client";
import { libraryChanged } from "../../app/status";
import { count } from "../../ui/format";
import { toast } from "../../ui/toast";

const AT_ONCE = 500;

export type Act = Promise<{ data?: unknown; response: Response }>;

export async function editOf(act: Act): Promise<string> {
  return (await act).response.headers.get("Tessera-Edit") as string;
}

export async function undoEdits(edits: string[]): Promise<void> {
  try {
    for (const edit_id of edits.toReversed())
      await api.POST("/api/v1/edits/{edit_id}/undo", { params: { path: { edit_id } } });
  } finally {
    libraryChanged();
  }
}

/** Acts on any number of photos, then says `done`, if given, and offers to undo as much as was done. */
export async function actOn(
  photos: { id: string }[],
  send: (ids: string[]) => Act,
  done?: string,
  atOnce = AT_ONCE,
): Promise<void> {
  const edits: string[] = [];
  let outcome = done;
  try {
    await inBatches(photos, async (ids) => edits.push(await editOf(send(ids))), atOnce);
  } catch (error) {
    if (!edits.length) throw error;
    outcome = `Stopped after ${count(edits.length * atOnce, "photo")}. ${messageOf(error)}`;
  }
  libraryChanged();
  if (outcome) toast(outcome, () => undoEdits(edits));
}
