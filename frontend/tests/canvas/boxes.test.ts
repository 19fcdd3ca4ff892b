import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Box } from "../../src/api/types";
import * as boxes from "../../src/canvas/boxes";

const { adjust, area, boxAt, freePlace, keyboardStep, placement } = boxes;

fc.configureGlobal({ seed: 20, numRuns: 500 });

const SIDES = ["w", "n", "e", "s"];
const THIRDS = [0, 0.333, 0.667, 1];
const MIDDLE: Box = [0.3, 0.3, 0.7, 0.7];
/** Each edge is rounded to a thousandth. */
const ROUNDING = 0.0011;

const fraction = (min: number, max: number) =>
  fc.integer({ min: min * 1000, max: max * 1000 }).map((thousandths) => thousandths / 1000);
const spans = fc
  .uniqueArray(fraction(0, 1), { minLength: 2, maxLength: 2 })
  .map((ends) => ends.toSorted((a, b) => a - b));
const anyBox = fc
  .tuple(spans, spans)
  .map(([[left, right], [top, bottom]]) => [left, top, right, bottom] as Box);
const distance = fc.oneof(fraction(-2, 2), fc.double({ min: -2, max: 2, noNaN: true }));
const anyDrag = fc.record({ x: distance, y: distance });
const anyPoint = fc.record({ x: fraction(0, 1), y: fraction(0, 1) });
const anyHandle = fc.constantFrom(...SIDES, "nw", "ne", "sw", "se");
const anyGrip = fc.oneof(fc.constant(""), anyHandle);

const width = (box: Box) => box[2] - box[0];
const height = (box: Box) => box[3] - box[1];

function expectOnCanvas(box: Box): void {
  expect(Math.min(...box)).toBeGreaterThanOrEqual(0);
  expect(Math.max(...box)).toBeLessThanOrEqual(1);
  expect(Math.min(width(box), height(box))).toBeGreaterThan(0);
}

describe("dragging a box", () => {
  test("no series of drags takes it off the canvas or turns it inside out", () => {
    const drags = fc.array(fc.tuple(anyDrag, anyGrip, fc.boolean()), { minLength: 1, maxLength: 6 });
    fc.assert(
      fc.property(anyBox, drags, (first, series) => {
        let box = first;
        for (const [by, edges, grid] of series) {
          box = adjust(box, by, edges, grid);
          expectOnCanvas(box);
        }
      }),
    );
  });

  test("it follows the pointer, and stops at the border", () => {
    expect(adjust(MIDDLE, { x: 0.1, y: -0.2 }, "", false)).toEqual([0.4, 0.1, 0.8, 0.5]);
    expect(adjust(MIDDLE, { x: 1, y: -1 }, "", false)).toEqual([0.6, 0, 1, 0.4]);
  });

  test("a move keeps its size", () => {
    fc.assert(
      fc.property(anyBox, anyDrag, (box, by) => {
        const moved = adjust(box, by, "", false);
        expect(Math.abs(width(moved) - width(box))).toBeLessThan(ROUNDING);
        expect(Math.abs(height(moved) - height(box))).toBeLessThan(ROUNDING);
      }),
    );
  });

  test("a handle moves its own edges and no others", () => {
    expect(adjust(MIDDLE, { x: 0.1, y: -0.2 }, "ne", false)).toEqual([0.3, 0.1, 0.8, 0.7]);
    fc.assert(
      fc.property(anyBox, anyDrag, anyHandle, (box, by, handle) => {
        const others = (edges: Box) => edges.filter((_, at) => !handle.includes(SIDES[at]));
        expect(others(adjust(box, by, handle, false))).toEqual(others(box));
      }),
    );
  });

  test("an edge stops a tenth short of the opposite one", () => {
    expect(adjust(MIDDLE, { x: 1, y: 1 }, "nw", false)).toEqual([0.6, 0.6, 0.7, 0.7]);
    expect(adjust(MIDDLE, { x: -1, y: -1 }, "se", false)).toEqual([0.3, 0.3, 0.4, 0.4]);
  });

  test("an edge close to the border goes all the way", () => {
    expect(adjust(MIDDLE, { x: -0.28, y: 0.28 }, "sw", false)).toEqual([0, 0.3, 0.7, 1]);
    expect(adjust(MIDDLE, { x: -0.27, y: 0.27 }, "sw", false)).toEqual([0.03, 0.3, 0.7, 0.97]);
  });

  test("on the grid it covers whole cells", () => {
    fc.assert(
      fc.property(anyBox, anyDrag, anyGrip, (box, by, edges) => {
        for (const edge of adjust(box, by, edges, true)) expect(THIRDS).toContain(edge);
      }),
    );
  });

  test("an arrow key moves it by a twentieth, or by one cell of the grid", () => {
    const right = (box: Box, grid: boolean) => adjust(box, { x: keyboardStep(grid), y: 0 }, "", grid);
    expect(right(MIDDLE, false)).toEqual([0.35, 0.3, 0.75, 0.7]);
    expect(right([0, 0, 0.333, 0.333], true)).toEqual([0.333, 0, 0.667, 0.333]);
  });
});

describe("dropping an icon", () => {
  test("its box lies on the canvas and under the pointer", () => {
    fc.assert(
      fc.property(anyPoint, fc.boolean(), ({ x, y }, grid) => {
        const box = boxAt({ x, y }, grid);
        expectOnCanvas(box);
        expect(Math.min(x - box[0], y - box[1], box[2] - x, box[3] - y)).toBeGreaterThanOrEqual(0);
      }),
    );
  });

  test("on the grid it fills one cell", () => {
    fc.assert(fc.property(anyPoint, (point) => void expect(area(boxAt(point, true))).toBeCloseTo(1 / 9, 2)));
  });

  test.each([
    ["at the top makes a band", 0.5, 0.05, [0, 0, 1, 0.35]],
    ["at the bottom makes a band", 0.5, 1, [0, 0.65, 1, 1]],
    ["at a side makes a pillar", 0.95, 0.5, [0.6, 0, 1, 1]],
    ["in a corner makes a block", 0, 0, [0, 0, 0.5, 0.5]],
    ["in the middle makes a block", 0.5, 0.5, [0.25, 0.25, 0.75, 0.75]],
  ])("a drop %s", (_, x, y, box) => {
    expect(boxAt({ x, y }, false)).toEqual(box);
  });
});

describe("tapping an icon", () => {
  const SKY: Box = [0, 0, 1, 0.35];

  test.each([
    [false, SKY],
    [true, [0, 0, 1, 0.333]],
  ])("four taps find four places, then the usual one again (grid: %s)", (grid, usual) => {
    const taken: Box[] = [];
    for (let taps = 0; taps < 4; taps++) taken.push(freePlace(SKY, taken, grid));
    expect(taken[0]).toEqual(usual);
    expect(new Set(taken.map(String)).size).toBe(4);
    taken.forEach(expectOnCanvas);
    expect(freePlace(SKY, taken, grid)).toEqual(usual);
  });
});

test("a box is drawn and read out in percent", () => {
  expect(placement([0.25, 0.5, 1, 0.75])).toEqual({ left: "25%", top: "50%", width: "75%", height: "25%" });
  expect(boxes.describe([0, 0.333, 0.667, 1])).toBe("0 to 67% across, 33 to 100% down");
});
