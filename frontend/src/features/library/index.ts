import { Images } from "lucide-preact";
import type { Feature } from "../../app/extensions";
import { download, moveToTrash } from "./actions";
import { FileFacts } from "./FileFacts";

export default {
  routes: [{ path: "/", page: () => import("./PhotosPage") }],
  nav: [{ section: "main", label: "Photos", icon: Images, href: "/", order: 10 }],
  selectionActions: [moveToTrash],
  viewerActions: [download, moveToTrash],
  infoSections: [{ Component: FileFacts, order: 60 }],
} satisfies Feature;
