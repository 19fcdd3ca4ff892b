import { GraduationCap, Shapes, SquareX, ThumbsDown } from "lucide-preact";
import type { Feature, PhotoAction } from "../../app/extensions";
import { count } from "../../ui/format";
import { toast } from "../../ui/toast";
import { addExample, canCorrect, EVERYWHERE, undoBoxes } from "./icons";
import { TaughtPalette } from "./TaughtPalette";

const dialogs = () => import("./TeachDialog");
const openIcon = () => location.pathname.match(/^\/icons\/(.+)/)?.[1];

const teach: PhotoAction = {
  label: "Teach an icon",
  icon: GraduationCap,
  order: 41,
  when: (_, { query }) => !query.trashed,
  async run(tiles, { query }) {
    const shown = query.layout?.flat().flatMap(({ icon }) => icon ?? []) ?? [];
    return Boolean(await (await dialogs()).teachFrom(tiles, shown));
  },
};

const correct: PhotoAction = {
  label: "Correct a mistake",
  icon: SquareX,
  order: 42,
  when: (_, { query }) => !query.trashed,
  async run([tile], { query }) {
    const term = query.layout?.flat().find(canCorrect);
    if (tile) await (await dialogs()).correctOn(tile, term?.icon ?? term?.concept);
  },
};

const notThisIcon: PhotoAction = {
  label: "Not this icon",
  icon: ThumbsDown,
  primary: true,
  order: 34,
  when: () => canCorrect({ icon: openIcon() }),
  async run(tiles) {
    const icon = openIcon() ?? "";
    const added: string[] = [];
    for (const { id } of tiles) added.push(await addExample(icon, { photo: id, box: EVERYWHERE }, false));
    toast(`Took ${count(tiles.length, "photo")} out`, () => undoBoxes(added));
  },
};

export default {
  routes: [
    { path: "/icons", page: () => import("./IconsPage") },
    { path: "/icons/:id", page: () => import("./IconPage") },
  ],
  nav: [{ section: "library", label: "Your icons", icon: Shapes, href: "/icons", order: 45 }],
  selectionActions: [teach, notThisIcon],
  viewerActions: [teach, correct, notThisIcon],
  palette: [{ Component: TaughtPalette, order: 20 }],
} satisfies Feature;
