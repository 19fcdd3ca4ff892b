/** A pointer that has moved less than this has tapped. */
const TAP_SLOP = 5;

type Handlers = {
  move: (event: PointerEvent) => void;
  /** Gets no event when the drag was called off, by Escape or by the browser starting to scroll. */
  end: (event?: PointerEvent) => void;
};

/** Follows a mouse, finger or pen from `start`. Neither handler runs for a mere tap. */
export function followDrag(start: PointerEvent, { move, end }: Handlers): void {
  if (start.button !== 0 || !start.isPrimary) return;
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let dragging = false;
  const finish = (event?: PointerEvent) => {
    listening.abort();
    if (dragging) end(event);
  };
  addEventListener(
    "pointermove",
    (event) => {
      if (event.pointerId !== start.pointerId) return;
      dragging ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > TAP_SLOP;
      if (dragging) move(event);
    },
    options,
  );
  addEventListener("pointerup", (event) => event.pointerId === start.pointerId && finish(event), options);
  addEventListener("pointercancel", () => finish(), options);
  addEventListener("keydown", (event) => event.key === "Escape" && finish(), options);
}
