import { Link } from "lucide-preact";
import type { Tile } from "../../api/types";
import type { Feature, PhotoAction } from "../../app/extensions";

const shareByLink: PhotoAction = {
  label: "Share by link",
  icon: Link,
  order: 45,
  when: (tiles, { query }) => tiles.every((tile) => tile.mine) && !query.trashed && !query.hidden,
  run: async (tiles: Tile[]) => (await import("./LinkList")).sharePhotos(tiles),
};

export default {
  routes: [
    { path: "/s/:token", page: () => import("./GuestPage"), public: true },
    { path: "/links", page: () => import("./LinksPage") },
  ],
  nav: [{ section: "account", label: "Your links", icon: Link, href: "/links", order: 20 }],
  selectionActions: [shareByLink],
  viewerActions: [shareByLink],
} satisfies Feature;
