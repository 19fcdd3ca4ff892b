/** Where each month lies in the timeline. What is not loaded yet gets an estimated height. */

import type { SearchPage } from "../../api/types";
import { between, bottomOf, justifyDays, LABEL_HEIGHT, type Metrics, type Row, rowOf } from "../justify";
import { isComplete, type Month } from "./store";

export const HEADING_HEIGHT = 36;
const MONTH_GAP = 24;
const TYPICAL_ASPECT = 1.25;

/** Rows and `loadedHeight` count from the section's own top. */
export type Section = Month & { top: number; height: number; rows: Row[]; loadedHeight: number };

const laidOut = new WeakMap<SearchPage, { width: number; rows: Row[] }>();

function rowsOf(page: SearchPage | undefined, metrics: Metrics): Row[] {
  if (!page) return [];
  let cached = laidOut.get(page);
  if (cached?.width !== metrics.width) {
    cached = { width: metrics.width, rows: justifyDays(page.results, metrics, HEADING_HEIGHT) };
    laidOut.set(page, cached);
  }
  return cached.rows;
}

function estimate(photos: number, { width, rowHeight, gap }: Metrics): number {
  const rows = Math.max(Math.ceil((photos * rowHeight * TYPICAL_ASPECT) / width), 1);
  return rows * (rowHeight + gap) + Math.min(Math.ceil(rows / 2), 20) * LABEL_HEIGHT;
}

export function layOut(months: Month[], metrics: Metrics): Section[] {
  let top = 0;
  return months.map((month) => {
    const rows = rowsOf(month.page, metrics);
    const loadedHeight = bottomOf(rows, HEADING_HEIGHT);
    const missing = month.count - (month.page?.results.length ?? 0);
    const height = loadedHeight + (isComplete(month) ? 0 : estimate(missing, metrics)) + MONTH_GAP;
    const section = { ...month, top, height, rows, loadedHeight };
    top += height;
    return section;
  });
}

export function sectionAt(sections: Section[], offset: number): Section | undefined {
  return sections.findLast((section) => section.top <= offset) ?? sections[0];
}

/** How far to scroll so that what was on screen between `from` and `to` stays where it was. */
export function drift(before: Section[], after: Section[], from: number, to: number): number {
  const successor = (section: Section) => after.find(({ month }) => month === section.month);
  const visible = between(before, from, to);
  for (const section of visible) {
    const now = successor(section);
    for (const row of between(section.rows, from - section.top, to - section.top)) {
      const moved = now && row.cells[0] && rowOf(now.rows, row.cells[0].tile.id);
      if (moved) return now.top + moved.top - section.top - row.top;
    }
  }
  const section = sectionAt(before, from);
  const now = section && successor(section);
  if (!now) return 0;
  return now.top + ((from - section.top) * now.height) / section.height - from;
}
