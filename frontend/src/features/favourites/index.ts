import { Heart } from "lucide-preact";
import { api } from "../../api/client";
import type { Tile } from "../../api/types";
import type { Feature, PhotoAction } from "../../app/extensions";
import { count } from "../../ui/format";
import { actOn } from "../edit/undo";

const allFavourites = (tiles: Tile[]) => tiles.every((tile) => tile.favourite);

const favourite: PhotoAction = {
  label: "Favourite",
  icon: Heart,
  primary: true,
  shortcut: "f",
  order: 10,
  active: allFavourites,
  when: (_, { query }) => !query.trashed,
  run(tiles) {
    const removing = allFavourites(tiles);
    const send = (ids: string[]) => api.POST("/api/v1/favourites", { body: { ids, favourite: !removing } });
    const said = `Took ${count(tiles.length, "photo")} out of your favourites`;
    return actOn(tiles, send, removing ? said : undefined);
  },
};

export default {
  routes: [{ path: "/favourites", page: () => import("./FavouritesPage") }],
  nav: [{ section: "library", label: "Favourites", icon: Heart, href: "/favourites", order: 10 }],
  selectionActions: [favourite],
  viewerActions: [favourite],
} satisfies Feature;
