import { ArchiveRestore, Eye, EyeOff, Trash } from "lucide-preact";
import { api, inBatches } from "../../api/client";
import type { PhotoAction } from "../../app/extensions";
import { libraryChanged } from "../../app/status";
import { confirmAction } from "../../ui/Dialog";
import { count } from "../../ui/format";
import { toast } from "../../ui/toast";
import { changePhotos } from "../edit/save";
import { explainCopies } from "../family/copies";
import { type Deletion, losses } from "../saved/warning";

const FOREVER = "This cannot be undone. Files in your own folders are left where they are.";

export const foreverWarning = async (deletion: Deletion) => `${FOREVER} ${await losses(deletion)}`;

export const actions: PhotoAction[] = [
  {
    label: "Hide",
    icon: EyeOff,
    order: 85,
    when: (tiles, { query }) => tiles.every((tile) => tile.mine) && !query.hidden && !query.trashed,
    async run(tiles) {
      await changePhotos(tiles, { hidden: true }, `Moved ${count(tiles.length, "photo")} to Hidden`);
      await explainCopies(tiles);
    },
  },
  {
    label: "Unhide",
    icon: Eye,
    primary: true,
    order: 1,
    when: (_, { query }) => Boolean(query.hidden),
    run: (tiles) => changePhotos(tiles, { hidden: false }, `${count(tiles.length, "photo")} back on show`),
  },
  {
    label: "Restore",
    icon: ArchiveRestore,
    primary: true,
    order: 1,
    when: (_, { query }) => Boolean(query.trashed),
    run: (tiles) => changePhotos(tiles, { trashed: false }, `Restored ${count(tiles.length, "photo")}`),
  },
  {
    label: "Delete forever",
    icon: Trash,
    primary: true,
    order: 2,
    when: (_, { query }) => Boolean(query.trashed),
    async run(tiles) {
      const photos = count(tiles.length, "photo");
      const warning = await foreverWarning({ photos: tiles });
      if (!(await confirmAction(`Delete ${photos} forever?`, warning, "Delete forever"))) return false;
      await inBatches(tiles, (ids) => api.POST("/api/v1/trash/delete", { body: { photos: ids } }));
      libraryChanged();
      toast(`Deleted ${photos}`);
    },
  },
];
