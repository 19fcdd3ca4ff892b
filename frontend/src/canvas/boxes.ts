/** The geometry of boxes on the canvas, in fractions of its sides. */

import type { Box } from "../api/types";
import { clamp } from "../ui/format";

export type Point = { x: number; y: number };
/** The edges that a handle moves: some of "n", "s", "w" and "e". None moves the whole box. */
export type Edges = string;

const SMALLEST = 0.1;
const THIRD = 1 / 3;
/** An edge this close to the canvas's border goes all the way. */
const MAGNET = 0.025;

export function area([left, top, right, bottom]: Box): number {
  return (right - left) * (bottom - top);
}

function rounded(box: number[]): Box {
  return box.map((value) => Math.round(value * 1000) / 1000) as Box;
}

function toThirds(value: number): number {
  return Math.round(value * 3) / 3;
}

/** Moves or resizes a box along one axis. */
function adjustSpan(
  start: number,
  end: number,
  by: number,
  edge: "start" | "end" | "both" | null,
  grid: boolean,
) {
  const least = grid ? THIRD : SMALLEST;
  const snap = (value: number) =>
    grid ? toThirds(value) : value < MAGNET ? 0 : value > 1 - MAGNET ? 1 : value;
  const size = grid ? Math.max(toThirds(end - start), THIRD) : end - start;
  const from = clamp(grid ? toThirds(start) : start, 0, 1 - size);
  const to = from + size;
  if (edge === "start") return [clamp(snap(from + by), 0, Math.max(to - least, 0)), to] as const;
  if (edge === "end") return [from, clamp(snap(to + by), Math.min(from + least, 1), 1)] as const;
  const moved = edge ? clamp(grid ? toThirds(from + by) : from + by, 0, 1 - size) : from;
  return [moved, moved + size] as const;
}

export function adjust(box: Box, by: Point, edges: Edges, grid: boolean): Box {
  const edge = (start: string, end: string) =>
    !edges ? "both" : edges.includes(start) ? "start" : edges.includes(end) ? "end" : null;
  const [left, right] = adjustSpan(box[0], box[2], by.x, edge("w", "e"), grid);
  const [top, bottom] = adjustSpan(box[1], box[3], by.y, edge("n", "s"), grid);
  return rounded([left, top, right, bottom]);
}

export function keyboardStep(grid: boolean): number {
  return grid ? THIRD : 0.05;
}

/** The box for an icon dropped at a point: a band along the nearest side, or else a block around it. */
export function boxAt({ x, y }: Point, grid: boolean): Box {
  const [column, row] = [x, y].map((value) => Math.min(Math.floor(value * 3), 2)) as [number, number];
  if (grid) return rounded([column / 3, row / 3, (column + 1) / 3, (row + 1) / 3]);
  const around = (centre: number, size: number) => {
    const start = clamp(centre - size / 2, 0, 1 - size);
    return [start, start + size] as const;
  };
  const band = column === 1 && row !== 1;
  const pillar = row === 1 && column !== 1;
  const [left, right] = around(x, band ? 1 : pillar ? 0.4 : 0.5);
  const [top, bottom] = around(y, pillar ? 1 : band ? 0.35 : 0.5);
  return rounded([left, top, right, bottom]);
}

/** The first of the usual places that no other box has taken exactly. */
export function freePlace(usual: Box, taken: Box[], grid: boolean): Box {
  const others: Box[] = [
    [0, 0.3, 0.4, 0.7],
    [0.6, 0.3, 1, 0.7],
    [0.3, 0.3, 0.7, 0.7],
  ];
  const places = [usual, ...others].map((box) => (grid ? rounded(box.map(toThirds)) : box));
  return places.find((box) => !taken.some((other) => String(other) === String(box))) ?? (places[0] as Box);
}

export function placement([left, top, right, bottom]: Box) {
  return {
    left: `${left * 100}%`,
    top: `${top * 100}%`,
    width: `${(right - left) * 100}%`,
    height: `${(bottom - top) * 100}%`,
  };
}

export function describe([left, top, right, bottom]: Box): string {
  const percent = (value: number) => Math.round(value * 100);
  return `${percent(left)} to ${percent(right)}% across, ${percent(top)} to ${percent(bottom)}% down`;
}
