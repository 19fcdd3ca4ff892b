import { Link } from "lucide-preact";
import type { AlbumAction } from "../albums/toolbar";

export default [
  {
    label: "Share by link",
    icon: Link,
    primary: true,
    when: (album) => album.role === "owner",
    run: async (album) => (await import("./LinkList")).showLinks(album),
  },
] satisfies AlbumAction[];
