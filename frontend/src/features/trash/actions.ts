import { ArchiveRestore, Eye, EyeOff, Trash } from "lucide-preact";
import { api, inBatches } from "../../api/client";
import type { Tile } from "../../api/types";
import type { PhotoAction } from "../../app/extensions";
import { libraryChanged } from "../../app/status";
import { confirmAction } from "../../ui/Dialog";
import { count } from "../../ui/format";
import { toast } from "../../ui/toast";
import { restorePhotos, trashPhotos } from "../library/actions";

export const FOREVER = "This cannot be undone. Files in your own folders are left where they are.";

async function setHidden(tiles: Tile[], hidden: boolean): Promise<void> {
  await inBatches(tiles, (photos) => api.POST("/api/v1/hidden", { body: { photos, hidden } }));
  libraryChanged();
}

export const actions: PhotoAction[] = [
  {
    label: "Hide",
    icon: EyeOff,
    order: 85,
    when: (tiles, { query }) => tiles.every((tile) => tile.mine) && !query.hidden && !query.trashed,
    async run(tiles) {
      await setHidden(tiles, true);
      toast(`Moved ${count(tiles.length, "photo")} to Hidden`, () => setHidden(tiles, false));
    },
  },
  {
    label: "Unhide",
    icon: Eye,
    primary: true,
    order: 1,
    when: (_, { query }) => Boolean(query.hidden),
    async run(tiles) {
      await setHidden(tiles, false);
      toast(`${count(tiles.length, "photo")} back on show`, () => setHidden(tiles, true));
    },
  },
  {
    label: "Restore",
    icon: ArchiveRestore,
    primary: true,
    order: 1,
    when: (_, { query }) => Boolean(query.trashed),
    async run(tiles) {
      const restored = await restorePhotos(tiles);
      if (restored.length) toast(`Restored ${count(restored.length, "photo")}`, () => trashPhotos(restored));
    },
  },
  {
    label: "Delete forever",
    icon: Trash,
    primary: true,
    order: 2,
    when: (_, { query }) => Boolean(query.trashed),
    async run(tiles) {
      const photos = count(tiles.length, "photo");
      if (!(await confirmAction(`Delete ${photos} forever?`, FOREVER, "Delete forever"))) return false;
      await inBatches(tiles, (ids) => api.POST("/api/v1/trash/delete", { body: { photos: ids } }));
      libraryChanged();
      toast(`Deleted ${photos}`);
    },
  },
];
