import { CircleHelp } from "lucide-preact";
import type { Feature } from "../../app/extensions";

export default {
  viewerActions: [
    {
      label: "Why this photo?",
      icon: CircleHelp,
      shortcut: "w",
      order: 39,
      when: ([tile]) => typeof tile?.score === "number",
      run: async ([tile], { query }) => tile && (await import("./WhyDialog")).showWhy(tile, query),
    },
  ],
} satisfies Feature;
