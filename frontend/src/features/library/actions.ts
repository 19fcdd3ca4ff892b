import { Download, Trash2 } from "lucide-preact";
import { api, forEachLimited, messageOf } from "../../api/client";
import type { Tile } from "../../api/types";
import type { PhotoAction } from "../../app/extensions";
import { libraryChanged } from "../../app/status";
import { mediaUrl } from "../../photos/scope";
import { count } from "../../ui/format";
import { toast } from "../../ui/toast";
import { mayTrash } from "../saved/warning";

/** Sends one request a photo, reports those that failed, and returns the others. */
async function change(tiles: Tile[], send: (id: string) => Promise<unknown>): Promise<Tile[]> {
  const errors = await forEachLimited(tiles, (tile) => send(tile.id));
  libraryChanged();
  if (errors.size) toast(`${count(errors.size, "photo")} failed. ${messageOf([...errors.values()][0])}`);
  return tiles.filter((tile) => !errors.has(tile));
}

export function restorePhotos(tiles: Tile[]): Promise<Tile[]> {
  return change(tiles, (id) => api.POST("/api/v1/photos/{id}/restore", { params: { path: { id } } }));
}

export async function trashPhotos(tiles: Tile[]): Promise<void> {
  const moved = await change(tiles, (id) => api.DELETE("/api/v1/photos/{id}", { params: { path: { id } } }));
  if (moved.length) toast(`Moved ${count(moved.length, "photo")} to the trash`, () => restorePhotos(moved));
}

export const moveToTrash: PhotoAction = {
  label: "Move to trash",
  icon: Trash2,
  primary: true,
  shortcut: "Delete",
  order: 90,
  when: (tiles, { query }) => tiles.every((tile) => tile.mine) && !query.trashed,
  run: async (tiles) => (await mayTrash(tiles)) && trashPhotos(tiles),
};

export const download: PhotoAction = {
  label: "Download",
  icon: Download,
  primary: true,
  guests: true,
  shortcut: "D",
  order: 80,
  when: (_, { guest }) => guest?.download ?? true,
  run([tile], { base }) {
    if (!tile) return;
    const href = mediaUrl(tile, "original", base);
    Object.assign(document.createElement("a"), { href, download: tile.filename }).click();
  },
};
