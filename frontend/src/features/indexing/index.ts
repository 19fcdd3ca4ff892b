import type { Feature } from "../../app/extensions";
import { IndexingProgress, ModelNotice } from "./progress";
import "./indexing.css";

export default {
  headerActions: [{ Component: IndexingProgress, order: 10 }],
  aboveTimeline: [{ Component: ModelNotice, order: 0 }],
  aboveResults: [{ Component: ModelNotice, order: 0 }],
} satisfies Feature;
