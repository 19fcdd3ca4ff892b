import { api } from "../../api/client";
import type { components } from "../../api/schema";
import type { Tile } from "../../api/types";
import { count } from "../../ui/format";
import { actOn } from "./undo";

export type Change = Omit<components["schemas"]["ChangeManyRequest"], "ids">;

/** Each one is decoded again. */
const ROTATED_AT_ONCE = 10;

/** Changes the photos, then says `outcome` and offers to undo it. */
export function changePhotos(tiles: Tile[], change: Change, outcome: string): Promise<void> {
  const send = (ids: string[]) => api.POST("/api/v1/edits", { body: { ...change, ids } });
  return actOn(tiles, send, outcome, change.rotate && ROTATED_AT_ONCE);
}

/** Like `changePhotos`, and counts the photos if there are several. */
export function saveChange(tiles: Tile[], change: Change, done: string): Promise<void> {
  return changePhotos(tiles, change, tiles.length > 1 ? `${done}: ${count(tiles.length, "photo")}` : done);
}

export function allMine(tiles: Tile[]): boolean {
  return tiles.every((tile) => tile.mine);
}
