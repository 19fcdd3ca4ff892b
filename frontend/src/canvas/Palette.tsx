import { useRef, useState } from "preact/hooks";
import { Loaded } from "../ui/Page";
import { useLoad } from "../ui/useLoad";
import { followDrag } from "./drag";
import { loadConcepts, lookOf, type Subject } from "./looks";
import { Pictogram } from "./Sketch";

export type Placing = {
  onPlace: (subject: Subject) => void;
  onDrag: (subject: Subject, event: PointerEvent) => void;
  /** Gets no event when the drag was called off. */
  onDrop: (subject: Subject, event?: PointerEvent) => void;
};

/** An icon that is dragged to the canvas, or placed by a tap or Enter. */
export function PaletteIcon({ subject, onPlace, onDrag, onDrop }: Placing & { subject: Subject }) {
  const [carried, carry] = useState<{ left: number; top: number } | undefined>(undefined);
  const dragged = useRef(false);
  const onPointerDown = (start: PointerEvent) => {
    dragged.current = false;
    followDrag(start, {
      move(event) {
        dragged.current = true;
        carry({ left: event.clientX, top: event.clientY });
        onDrag(subject, event);
      },
      end(event) {
        carry(undefined);
        onDrop(subject, event);
      },
    });
  };
  // A drag that ends on the icon itself also clicks it; a click by keyboard has no `detail`.
  const onClick = (event: MouseEvent) => (!dragged.current || !event.detail) && onPlace(subject);
  return (
    <button type="button" class="palette-icon" onPointerDown={onPointerDown} onClick={onClick}>
      <Pictogram subject={subject} />
      {lookOf(subject).label}
      {carried && (
        <span class="carried" style={carried}>
          <Pictogram subject={subject} />
        </span>
      )}
    </button>
  );
}

export function Palette(placing: Placing) {
  return (
    <Loaded state={useLoad(loadConcepts, [])}>
      {(parents) => (
        <div class="palette">
          {parents.map((parent) => (
            <fieldset
              key={parent.name}
              aria-label={parent.label}
              style={{ "--icons": parent.children.length + 1 }}
            >
              {[parent, ...parent.children].map(({ name }) => (
                <PaletteIcon key={name} subject={{ concept: name }} {...placing} />
              ))}
            </fieldset>
          ))}
        </div>
      )}
    </Loaded>
  );
}
