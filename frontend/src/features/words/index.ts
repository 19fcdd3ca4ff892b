import type { Feature } from "../../app/extensions";
import { SearchBox } from "./SearchBox";
import { WordIcons } from "./WordIcons";
import "./words.css";

export default {
  header: [{ Component: SearchBox }],
  palette: [{ Component: WordIcons, order: 10 }],
} satisfies Feature;
