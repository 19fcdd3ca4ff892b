import type { Feature } from "../../app/extensions";
import { ByPatterns } from "./ByPatterns";

export default {
  routes: [{ path: "/discover", page: () => import("./DiscoverPage") }],
  aboveResults: [{ Component: ByPatterns }],
} satisfies Feature;
