import { Ban } from "lucide-preact";
import type { ComponentChildren, RefObject } from "preact";
import type { Term } from "../api/types";
import { adjust, area, describe, type Edges, keyboardStep, placement } from "./boxes";
import { followDrag } from "./drag";
import { lookOf } from "./looks";

const HANDLES: Edges[] = ["n", "s", "w", "e", "nw", "ne", "sw", "se"];
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

type Props = {
  canvas: RefObject<HTMLDivElement>;
  terms: Term[];
  grid: boolean;
  selected?: number;
  onSelect: (index?: number) => void;
  /** Without terms, the preview is over. */
  onPreview: (terms?: Term[]) => void;
  onAdjust: (terms: Term[]) => void;
  onNegate: (index: number) => void;
  onRemove: (index: number) => void;
  children?: ComponentChildren;
};

function TermBox({ term, index, ...props }: Props & { term: Term; index: number }) {
  const { terms, grid } = props;
  const { Icon, tint, label } = lookOf(term);
  const name = term.not ? `Not ${label.toLowerCase()}` : label;
  const adjusted = (x: number, y: number, edges: Edges) =>
    terms.with(index, { ...term, box: adjust(term.box, { x, y }, edges, grid) });

  const onPointerDown = (start: PointerEvent) => {
    props.onSelect(index);
    const edges = (start.target as HTMLElement).dataset.edges ?? "";
    const { width, height } = (props.canvas.current as HTMLElement).getBoundingClientRect();
    const at = (event: PointerEvent) =>
      adjusted((event.clientX - start.clientX) / width, (event.clientY - start.clientY) / height, edges);
    followDrag(start, {
      move: (event) => props.onPreview(at(event)),
      end: (event) => (event ? props.onAdjust(at(event)) : props.onPreview()),
    });
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    const step = keyboardStep(grid);
    if (arrow)
      props.onAdjust(
        adjusted(arrow[0] * step, arrow[1] * step, event.shiftKey ? (arrow[0] ? "e" : "s") : ""),
      );
    else if (event.key === "Delete" || event.key === "Backspace") props.onRemove(index);
    else if (event.key.toLowerCase() === "n") props.onNegate(index);
    else return;
    event.preventDefault();
    // Delete would otherwise also act on selected photos.
    event.stopPropagation();
  };

  const selected = index === props.selected;
  return (
    <button
      type="button"
      class={`term ${term.not ? "negated" : ""} ${selected ? "selected" : ""}`}
      // Small boxes lie on top, so that every box can be reached.
      style={{ ...placement(term.box), "--tint": tint, zIndex: Math.round((1 - area(term.box)) * 100) + 1 }}
      aria-label={`${name}, ${describe(term.box)}`}
      aria-describedby="canvas-keys"
      onFocus={() => props.onSelect(index)}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
    >
      <span class="term-label">
        {term.not ? <Ban size={16} /> : <Icon size={16} />}
        <span>{name}</span>
      </span>
      {HANDLES.map((edges) => (
        <span key={edges} class="handle" data-edges={edges} />
      ))}
    </button>
  );
}

export function Canvas(props: Props) {
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot keep an aspect ratio around placed children
    <div
      ref={props.canvas}
      class={props.grid ? "canvas gridded" : "canvas"}
      role="group"
      aria-label="Canvas"
      tabIndex={-1}
      onPointerDown={(event) => event.target === event.currentTarget && props.onSelect()}
    >
      {props.terms.map((term, index) => (
        <TermBox key={index} {...props} term={term} index={index} />
      ))}
      {props.children}
      <p id="canvas-keys" hidden>
        Arrow keys move the box, and with Shift resize it. N turns it into its opposite. Delete removes it.
      </p>
    </div>
  );
}
