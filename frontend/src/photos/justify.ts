/** The geometry of a justified grid, in pixels. */

import type { Tile } from "../api/types";
import { clamp } from "../ui/format";

type Span = { top: number; height: number };
export type Cell = { tile: Tile; left: number; width: number };
export type DayLabel = { day: string; left: number; width: number };
/** A row's labels stand above its `top`. */
export type Row = Span & { cells: Cell[]; labels: DayLabel[] };
export type Metrics = { width: number; rowHeight: number; gap: number };

export const LABEL_HEIGHT = 40;
const NARROWEST_DAY = 120;

export function metricsFor(width: number): Metrics {
  return { width, rowHeight: clamp(Math.round(60 + width / 8), 100, 220), gap: width < 600 ? 2 : 4 };
}

export function dayOf(tile: Tile): string {
  return tile.timeline_at.slice(0, 10);
}

/** Extreme panoramas and screenshots are cropped, so that they stay large enough to see and to tap. */
function aspect(tile: Tile): number {
  return clamp(tile.width / tile.height || 1, 0.4, 4);
}

/** Breaks tiles into rows that fill the width, each as near to the wanted height as it can be. */
export function justify(tiles: Tile[], { width, rowHeight, gap }: Metrics, top = 0): Row[] {
  const rows: Row[] = [];
  let pending: Tile[] = [];
  let aspects = 0;
  const fitted = (total: number, amount: number) => (width - gap * (amount - 1)) / total;
  const finish = (height: number) => {
    let left = 0;
    const cells = pending.map((tile) => {
      const start = Math.round(left);
      left += aspect(tile) * height + gap;
      return { tile, left: start, width: Math.round(left - gap) - start };
    });
    rows.push({ top, height: Math.round(height), cells, labels: [] });
    top += Math.round(height) + gap;
    pending = [];
    aspects = 0;
  };
  for (const tile of tiles) {
    if (pending.length) {
      const without = fitted(aspects, pending.length);
      const including = fitted(aspects + aspect(tile), pending.length + 1);
      if (without * including < rowHeight ** 2) finish(without);
    }
    pending.push(tile);
    aspects += aspect(tile);
  }
  if (pending.length) finish(Math.min(rowHeight, fitted(aspects, pending.length)));
  return rows;
}

export function bottomOf(rows: Span[], otherwise = 0): number {
  const last = rows.at(-1);
  return last ? last.top + last.height : otherwise;
}

function splitByDay(tiles: Tile[]): Map<string, Tile[]> {
  const days = new Map<string, Tile[]>();
  for (const tile of tiles) {
    const day = days.get(dayOf(tile));
    if (day) day.push(tile);
    else days.set(dayOf(tile), [tile]);
  }
  return days;
}

/** Justifies each day under its label. Days with few photos share a row. */
export function justifyDays(tiles: Tile[], metrics: Metrics, top: number): Row[] {
  const rows: Row[] = [];
  let shared: { row: Row; left: number } | undefined;
  for (const [day, photos] of splitByDay(tiles)) {
    const own = justify(photos, metrics, bottomOf(rows, top) + LABEL_HEIGHT);
    const first = own[0] as Row;
    const last = first.cells.at(-1) as Cell;
    const width = Math.max(last.left + last.width, NARROWEST_DAY);
    const short = own.length === 1 && first.height === metrics.rowHeight;
    if (short && shared && shared.left + width <= metrics.width) {
      const { row, left } = shared;
      row.cells.push(...first.cells.map((cell) => ({ ...cell, left: cell.left + left })));
      row.labels.push({ day, left, width });
    } else {
      first.labels.push({ day, left: 0, width });
      for (const row of own) rows.push(row);
      shared = short ? { row: first, left: 0 } : undefined;
    }
    if (shared) shared.left += width + metrics.gap * 5;
  }
  return rows;
}

export function between<T extends Span>(items: T[], from: number, to: number) {
  return items.filter((item) => item.top + item.height >= from && item.top <= to);
}

export function rowOf(rows: Row[], id: string): Row | undefined {
  return rows.find((row) => row.cells.some((cell) => cell.tile.id === id));
}
