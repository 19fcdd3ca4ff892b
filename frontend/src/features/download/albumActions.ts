import { Download } from "lucide-preact";
import type { AlbumAction } from "../albums/toolbar";
import { save } from ".";

export default [
  {
    label: "Download all",
    icon: Download,
    when: (album) => album.count > 0,
    run: (album) => save(`/api/v1/albums/${album.id}/zip`),
  },
] satisfies AlbumAction[];
