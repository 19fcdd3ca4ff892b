import { SlidersHorizontal } from "lucide-preact";
import type { AlbumAction } from "../albums/toolbar";
import { editSearch } from "./editing";

export default [
  {
    label: "Edit its search",
    icon: SlidersHorizontal,
    when: (album) => album.automatic && album.role === "owner",
    run: editSearch,
  },
] satisfies AlbumAction[];
