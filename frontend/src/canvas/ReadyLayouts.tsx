import type { Box, Term } from "../api/types";
import { Sketch } from "./Sketch";

const term = (concept: string, ...box: Box): Term => ({ concept, box });

const READY: Record<string, Term[]> = {
  "By the water": [term("sky", 0, 0, 1, 0.35), term("water", 0, 0.65, 1, 1)],
  "On the grass": [term("people", 0.3, 0.1, 0.7, 0.65), term("ground/grass", 0, 0.7, 1, 1)],
  "In town": [term("building", 0, 0, 1, 0.55), term("ground/floor", 0, 0.7, 1, 1)],
};

/** What an empty canvas shows. */
export function ReadyLayouts({ onChoose }: { onChoose: (terms: Term[]) => void }) {
  return (
    <div class="ready-layouts">
      <p>
        <strong>Drag icons here</strong>
        <span class="muted">to where they are in the photo, or try one of these</span>
      </p>
      <div>
        {Object.entries(READY).map(([name, terms]) => (
          <button key={name} type="button" onClick={() => onChoose(terms)}>
            <Sketch terms={terms} />
            {name}
          </button>
        ))}
      </div>
    </div>
  );
}
