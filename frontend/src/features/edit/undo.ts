/** The server records each act as an edit. Undoing that, unlike doing the opposite, spares other acts. */

import { api, inBatches, messageOf } from "../../api/client";
import { libraryChanged } from "../../app/status";
import { count } from "../../ui/format";
import { toast } from "../../ui/toast";

const AT_ONCE = 500;

export type Act = Promise<{ data?: unknown; response: Response }>;

/** Where the server keeps a kind of act: the header that names one, and the request that undoes it. */
export type History = { header: string; undo: (id: string) => Promise<unknown> };

const EDITS: History = {
  header: "Tessera-Edit",
  undo: (edit_id) => api.POST("/api/v1/edits/{edit_id}/undo", { params: { path: { edit_id } } }),
};

/** Empty if the server had nothing to record. */
export async function editOf(act: Act, history = EDITS): Promise<string> {
  return (await act).response.headers.get(history.header) ?? "";
}

export async function undoEdits(edits: string[], history = EDITS): Promise<void> {
  try {
    for (const id of edits.filter(Boolean).toReversed()) await history.undo(id);
  } finally {
    libraryChanged();
  }
}

/** Acts on any number of photos, then says `done`, if given, and offers to undo as much as was done. */
export async function actOn(
  photos: { id: string }[],
  send: (ids: string[]) => Act,
  done?: string | (() => string),
  atOnce = AT_ONCE,
  history = EDITS,
): Promise<void> {
  const edits: string[] = [];
  let outcome: string | undefined;
  try {
    await inBatches(photos, async (ids) => edits.push(await editOf(send(ids), history)), atOnce);
    outcome = typeof done === "function" ? done() : done;
  } catch (error) {
    if (!edits.length) throw error;
    outcome = `Stopped after ${count(edits.length * atOnce, "photo")}. ${messageOf(error)}`;
  }
  libraryChanged();
  if (outcome) toast(outcome, edits.some(Boolean) ? () => undoEdits(edits, history) : undefined);
}
