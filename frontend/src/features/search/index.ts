import { LayoutDashboard } from "lucide-preact";
import type { Feature } from "../../app/extensions";

export default {
  routes: [{ path: "/search", page: () => import("./SearchPage") }],
  nav: [{ section: "main", label: "Search", icon: LayoutDashboard, href: "/search", order: 20 }],
} satisfies Feature;
