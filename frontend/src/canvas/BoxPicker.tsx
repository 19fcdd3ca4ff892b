import { useRef, useState } from "preact/hooks";
import type { Box, Term, Tile } from "../api/types";
import { clamp } from "../ui/format";
import { Canvas } from "./Canvas";
import { followDrag } from "./drag";
import { PhotoStage } from "./PhotoStage";
import "./canvas.css";

export const FIRST_BOX: Box = [0.3, 0.3, 0.7, 0.7];
const THINNEST = 0.05;

function span(from: number, to: number): [number, number] {
  const start = clamp(Math.min(from, to), 0, 1 - THINNEST);
  const end = clamp(Math.max(from, to), start + THINNEST, 1);
  return [Math.round(start * 1000) / 1000, Math.round(end * 1000) / 1000];
}

/** One box on a photo, to be drawn anew or moved. */
export function BoxPicker({ tile, box, onChange }: { tile: Tile; box: Box; onChange: (box: Box) => void }) {
  const canvas = useRef<HTMLDivElement>(null);
  const [draft, setDraft] = useState<Box | undefined>(undefined);
  const settle = (terms: Pick<Term, "box">[]) => {
    onChange(terms[0]?.box ?? box);
    setDraft(undefined);
  };
  const draw = (start: PointerEvent) => {
    if (!canvas.current || start.target !== canvas.current) return;
    const { left, top, width, height } = canvas.current.getBoundingClientRect();
    const drawn = (event: PointerEvent): Box => {
      const across = span((start.clientX - left) / width, (event.clientX - left) / width);
      const down = span((start.clientY - top) / height, (event.clientY - top) / height);
      return [across[0], down[0], across[1], down[1]];
    };
    followDrag(start, {
      move: (event) => setDraft(drawn(event)),
      end: (event) => settle(event ? [{ box: drawn(event) }] : []),
    });
  };
  return (
    <PhotoStage tile={tile} onPointerDown={draw}>
      <Canvas
        canvas={canvas}
        terms={[{ word: "This part", box: draft ?? box }]}
        grid={false}
        selected={0}
        onSelect={() => {}}
        onPreview={(terms) => setDraft(terms?.[0]?.box)}
        onAdjust={settle}
        onNegate={() => {}}
        onRemove={() => {}}
      />
    </PhotoStage>
  );
}
