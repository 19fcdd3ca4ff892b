import { EyeOff, Trash2 } from "lucide-preact";
import type { Feature } from "../../app/extensions";
import { actions } from "./actions";

export default {
  routes: [
    { path: "/hidden", page: () => import("./HiddenPage") },
    { path: "/trash", page: () => import("./TrashPage") },
  ],
  nav: [
    { section: "library", label: "Hidden", icon: EyeOff, href: "/hidden", order: 85 },
    { section: "library", label: "Trash", icon: Trash2, href: "/trash", order: 90 },
  ],
  selectionActions: actions,
  viewerActions: actions,
} satisfies Feature;
