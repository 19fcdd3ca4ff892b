import { FolderInput } from "lucide-preact";
import type { Feature } from "../../app/extensions";
import { PhotoFiles } from "./PhotoFiles";

export default {
  routes: [
    { path: "/imports", page: () => import("./ImportsPage") },
    { path: "/imports/:id", page: () => import("./ReportPage") },
  ],
  nav: [{ section: "library", label: "Imports", icon: FolderInput, href: "/imports", order: 80 }],
  infoSections: [{ Component: PhotoFiles, order: 70 }],
} satisfies Feature;
