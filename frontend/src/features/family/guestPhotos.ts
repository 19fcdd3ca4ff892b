import { Check } from "lucide-preact";
import { api, inBatches } from "../../api/client";
import type { Tile } from "../../api/types";
import type { PhotoAction } from "../../app/extensions";
import { libraryChanged } from "../../app/status";
import { count } from "../../ui/format";
import { toast } from "../../ui/toast";

export const GUEST_PHOTOS = "/from-guests";

async function answer(tiles: Tile[], approve: boolean): Promise<void> {
  await inBatches(tiles, (photos) => api.POST("/api/v1/guest-photos", { body: { photos, approve } }));
  libraryChanged();
}

export const approveForLibrary: PhotoAction = {
  label: "Approve for my library",
  icon: Check,
  primary: true,
  order: 1,
  when: () => location.pathname === GUEST_PHOTOS,
  async run(tiles) {
    await answer(tiles, true);
    toast(`Approved ${count(tiles.length, "photo")} for your library`, () => answer(tiles, false));
  },
};
