import { api, data, inBatches, messageOf } from "../../api/client";
import type { components } from "../../api/schema";
import type { Tile } from "../../api/types";
import { libraryChanged } from "../../app/status";
import { count } from "../../ui/format";
import { toast } from "../../ui/toast";

export type Change = Omit<components["schemas"]["ChangeManyRequest"], "ids">;

export const AT_ONCE = 500;
/** Each one is decoded again. */
const ROTATED_AT_ONCE = 10;

export async function undoEdits(edits: string[]): Promise<void> {
  try {
    for (const edit_id of edits)
      await api.POST("/api/v1/edits/{edit_id}/undo", { params: { path: { edit_id } } });
  } finally {
    libraryChanged();
  }
}

/** Changes the photos, then says `done` and offers to undo it. */
export async function saveChange(tiles: Tile[], change: Change, done: string): Promise<void> {
  const edits: string[] = [];
  let changed = 0;
  let outcome = tiles.length > 1 ? `${done}: ${count(tiles.length, "photo")}` : done;
  const send = async (ids: string[]) => {
    edits.push((await data(api.POST("/api/v1/edits", { body: { ...change, ids } }))).edit);
    changed += ids.length;
  };
  try {
    await inBatches(tiles, send, change.rotate ? ROTATED_AT_ONCE : AT_ONCE);
  } catch (error) {
    if (!changed) throw error;
    outcome = `Stopped after ${count(changed, "photo")}. ${messageOf(error)}`;
  }
  libraryChanged();
  toast(outcome, () => undoEdits(edits));
}

export function allMine(tiles: Tile[]): boolean {
  return tiles.every((tile) => tile.mine);
}
