import { Sparkles } from "lucide-preact";
import type { Feature } from "../../app/extensions";
import { OnThisDay } from "./OnThisDay";
import "./moments.css";

export default {
  routes: [
    { path: "/moments", page: () => import("./MomentsPage") },
    { path: "/moments/:start/:end", page: () => import("./MomentPage") },
  ],
  nav: [{ section: "main", label: "Moments", icon: Sparkles, href: "/moments", order: 45 }],
  aboveTimeline: [{ Component: OnThisDay, order: 70 }],
} satisfies Feature;
