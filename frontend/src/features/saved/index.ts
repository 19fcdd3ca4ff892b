import type { Feature } from "../../app/extensions";
import { SaveSearch } from "./SaveSearch";

export default { aboveResults: [{ Component: SaveSearch, order: 91 }] } satisfies Feature;
