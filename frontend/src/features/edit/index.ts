import { CalendarClock, Captions, RotateCcw, RotateCw, Tag } from "lucide-preact";
import type { Tile } from "../../api/types";
import type { Feature, PhotoAction } from "../../app/extensions";
import { Caption } from "./Caption";
import { DateRow, editDate } from "./date";
import { allMine, saveChange } from "./save";
import { addKeywords, Keywords, Rating, setCaption } from "./words";
import "./edit.css";

function rotation(rotate: 90 | -90) {
  return {
    order: 60,
    addsUp: true,
    when: allMine,
    run: (tiles: Tile[]) => saveChange(tiles, { rotate }, "Rotated"),
  };
}

const actions: PhotoAction[] = [
  { label: "Rotate right", icon: RotateCw, shortcut: "r", ...rotation(90) },
  { label: "Rotate left", icon: RotateCcw, shortcut: "R", ...rotation(-90) },
  { label: "Edit date and time", icon: CalendarClock, order: 61, when: allMine, run: editDate },
];

export default {
  viewerActions: actions,
  selectionActions: [
    ...actions,
    { label: "Add keywords", icon: Tag, order: 64, when: allMine, run: addKeywords },
    { label: "Set a caption", icon: Captions, order: 65, when: allMine, run: setCaption },
  ],
  infoSections: [
    { Component: Caption, order: 10 },
    { Component: Rating, order: 12 },
    { Component: DateRow, order: 20 },
    { Component: Keywords, order: 35 },
  ],
} satisfies Feature;
