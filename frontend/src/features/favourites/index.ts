import { Heart } from "lucide-preact";
import { api, inBatches } from "../../api/client";
import type { Tile } from "../../api/types";
import type { Feature, PhotoAction } from "../../app/extensions";
import { libraryChanged } from "../../app/status";
import { count } from "../../ui/format";
import { toast } from "../../ui/toast";
import { AT_ONCE } from "../edit/save";

const allFavourites = (tiles: Tile[]) => tiles.every((tile) => tile.favourite);

async function mark(tiles: Tile[], favourite: boolean): Promise<void> {
  await inBatches(tiles, (ids) => api.POST("/api/v1/favourites", { body: { ids, favourite } }), AT_ONCE);
  libraryChanged();
}

const favourite: PhotoAction = {
  label: "Favourite",
  icon: Heart,
  primary: true,
  shortcut: "f",
  order: 10,
  active: allFavourites,
  when: (_, { query }) => !query.trashed,
  async run(tiles) {
    const removing = allFavourites(tiles);
    await mark(tiles, !removing);
    if (removing)
      toast(`Took ${count(tiles.length, "photo")} out of your favourites`, () => mark(tiles, true));
  },
};

export default {
  routes: [{ path: "/favourites", page: () => import("./FavouritesPage") }],
  nav: [{ section: "library", label: "Favourites", icon: Heart, href: "/favourites", order: 10 }],
  selectionActions: [favourite],
  viewerActions: [favourite],
} satisfies Feature;
