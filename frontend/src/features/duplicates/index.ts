import { Copy } from "lucide-preact";
import type { Feature } from "../../app/extensions";

export default {
  routes: [{ path: "/duplicates", page: () => import("./DuplicatesPage") }],
  nav: [{ section: "library", label: "Duplicates", icon: Copy, href: "/duplicates", order: 60 }],
} satisfies Feature;
