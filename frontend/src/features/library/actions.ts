import { Download, Trash2 } from "lucide-preact";
import type { Tile } from "../../api/types";
import type { PhotoAction } from "../../app/extensions";
import { mediaUrl } from "../../photos/scope";
import { count } from "../../ui/format";
import { changePhotos } from "../edit/save";
import { explainCopies } from "../family/copies";
import { mayTrash } from "../saved/warning";

async function trashPhotos(tiles: Tile[]): Promise<void> {
  await changePhotos(tiles, { trashed: true }, `Moved ${count(tiles.length, "photo")} to the trash`);
  await explainCopies(tiles);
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
