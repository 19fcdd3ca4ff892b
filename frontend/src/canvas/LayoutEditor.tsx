import { Ban, Eraser, Grid3x3, Plus, Redo2, Trash2, Undo2 } from "lucide-preact";
import { Fragment } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Query, Term } from "../api/types";
import { extensions } from "../app/extensions";
import { Slots } from "../app/Slots";
import { IconButton } from "../ui/IconButton";
import { boxAt, freePlace } from "./boxes";
import { Canvas } from "./Canvas";
import { lookOf, type Subject, usualPlace } from "./looks";
import { Palette, type Placing } from "./Palette";
import { ReadyLayouts } from "./ReadyLayouts";
import { Sketch } from "./Sketch";
import "./canvas.css";

type TabsProps = {
  canvases: Term[][];
  current: number;
  onChoose: (index: number) => void;
  onAdd: () => void;
};

function CanvasTabs({ canvases, current, onChoose, onAdd }: TabsProps) {
  return (
    <div class="canvas-tabs">
      {canvases.map((terms, index) => (
        <Fragment key={index}>
          {index > 0 && <span class="muted small">or</span>}
          <button
            type="button"
            aria-label={`Layout ${index + 1}`}
            aria-pressed={index === current}
            onClick={() => onChoose(index)}
          >
            <Sketch terms={terms} />
          </button>
        </Fragment>
      ))}
      <button
        type="button"
        class="chip"
        title="Also find photos with another layout"
        disabled={canvases.some((terms) => !terms.length)}
        onClick={onAdd}
      >
        <Plus size={16} /> Or
      </button>
    </div>
  );
}

type Props = {
  query: Query;
  setQuery: (query: Query, options?: { minor?: boolean }) => void;
  /** Shows a query during a drag, without recording it. */
  preview: (query: Query | undefined) => void;
  undo?: () => void;
  redo?: () => void;
};

export function LayoutEditor({ query, setQuery, preview, undo, redo }: Props) {
  const canvas = useRef<HTMLDivElement>(null);
  const [grid, setGrid] = useState(false);
  const [chosen, choose] = useState(0);
  const [selected, select] = useState<number | undefined>(undefined);
  const canvases = query.layout?.length ? query.layout : [[]];
  const current = Math.min(chosen, canvases.length - 1);
  const terms = canvases[current] ?? [];
  const term = selected === undefined ? undefined : terms[selected];

  // A box that was just placed takes the focus, so that the arrow keys move it.
  const toFocus = useRef<number>();
  useLayoutEffect(() => {
    const box = canvas.current?.querySelectorAll<HTMLElement>(".term")[toFocus.current ?? -1];
    if (!box) return;
    toFocus.current = undefined;
    box.focus({ preventScroll: true });
  });

  const withCanvases = (layout: Term[][]) => ({
    ...query,
    layout: layout.flat().length ? layout : undefined,
  });
  const withTerms = (next: Term[]) => withCanvases(canvases.with(current, next));
  const add = (added: Term) => {
    toFocus.current = terms.length;
    select(terms.length);
    setQuery(withTerms([...terms, added]));
  };
  const negate = (index: number) =>
    setQuery(
      withTerms(terms.map((old, at) => (at === index ? { ...old, not: !old.not || undefined } : old))),
    );
  const remove = (index: number) => {
    canvas.current?.focus();
    select(undefined);
    setQuery(withTerms(terms.toSpliced(index, 1)));
  };
  const switchTo = (index: number) => {
    choose(index);
    select(undefined);
  };

  const termUnder = (subject: Subject, event?: PointerEvent): Term | undefined => {
    if (!event || !canvas.current) return undefined;
    const { left, top, width, height } = canvas.current.getBoundingClientRect();
    const point = { x: (event.clientX - left) / width, y: (event.clientY - top) / height };
    const inside = Object.values(point).every((value) => value >= 0 && value <= 1);
    return inside ? { ...subject, box: boxAt(point, grid) } : undefined;
  };
  const placing: Placing = {
    onPlace: (subject) =>
      add({
        ...subject,
        box: freePlace(
          usualPlace(subject),
          terms.map(({ box }) => box),
          grid,
        ),
      }),
    onDrag(subject, event) {
      const hovering = termUnder(subject, event);
      preview(hovering && withTerms([...terms, hovering]));
    },
    onDrop(subject, event) {
      const dropped = termUnder(subject, event);
      if (dropped) add(dropped);
      else preview(undefined);
    },
  };

  return (
    <section class="layout-editor" aria-label="Layout">
      <div class="canvas-toolbar">
        <CanvasTabs
          canvases={canvases}
          current={current}
          onChoose={switchTo}
          onAdd={() => {
            switchTo(canvases.length);
            setQuery(withCanvases([...canvases, []]));
          }}
        />
        <IconButton icon={Undo2} label="Undo" data-repeats disabled={!undo} onClick={undo} />
        <IconButton icon={Redo2} label="Redo" data-repeats disabled={!redo} onClick={redo} />
        <IconButton icon={Grid3x3} label="3×3 grid" aria-pressed={grid} onClick={() => setGrid(!grid)} />
        <IconButton
          icon={Eraser}
          label={canvases.length > 1 ? "Remove this layout" : "Clear the canvas"}
          disabled={!query.layout?.length}
          onClick={() => setQuery(withCanvases(canvases.toSpliced(current, 1)))}
        />
      </div>
      <Canvas
        {...{ canvas, terms, grid, selected }}
        onSelect={select}
        onPreview={(next) => preview(next && withTerms(next))}
        onAdjust={(next) => setQuery(withTerms(next), { minor: true })}
        onNegate={negate}
        onRemove={remove}
      >
        {!terms.length && <ReadyLayouts onChoose={(ready) => setQuery(withTerms(ready))} />}
      </Canvas>
      <div class="term-toolbar">
        {term && selected !== undefined ? (
          <>
            <strong class="grow">{lookOf(term).label}</strong>
            <button
              type="button"
              class="chip"
              aria-pressed={Boolean(term.not)}
              onClick={() => negate(selected)}
            >
              <Ban size={16} /> Not here
            </button>
            <button type="button" class="chip" onClick={() => remove(selected)}>
              <Trash2 size={16} /> Remove
            </button>
          </>
        ) : (
          <p class="muted small">
            {terms.length
              ? "Drag a box to move it, or its edge to resize it."
              : "Drag an icon onto the canvas, or tap it."}
          </p>
        )}
      </div>
      <div class="palette-area">
        <Slots of={extensions("palette")} props={placing} />
        <Palette {...placing} />
      </div>
    </section>
  );
}
