/**
 * One press is one act. The second half of a double click would otherwise land on whatever has taken the
 * button's place, such as the next photo's Yes. A control that only moves the view opts out by `data-repeats`.
 */

const CONTROLS = "button, a[href]";
const DOUBLE_TAP_MS = 300;
const FINGER_PX = 24;

let first: MouseEvent | undefined;
let touching = false;

function actsOnce({ target }: Event): boolean {
  return target instanceof Element && Boolean(target.closest(CONTROLS)) && !target.closest("[data-repeats]");
}

function isSecond(event: MouseEvent): boolean {
  if (!first) return false;
  if (!touching) return event.detail > 1;
  // Safari on iOS does not count taps in `detail`.
  const apart = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
  return event.timeStamp - first.timeStamp < DOUBLE_TAP_MS && apart < FINGER_PX;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function ignoreRepeatedPresses(): void {
  const listen = <Name extends keyof WindowEventMap>(name: Name, on: (event: WindowEventMap[Name]) => void) =>
    addEventListener(name, on, { capture: true });
  listen("pointerdown", (event) => {
    touching = event.pointerType === "touch";
  });
  // It would take the focus from the field of a dialog that has just opened.
  listen("mousedown", (event) => isSecond(event) && swallow(event));
  listen("click", (event) => {
    // Clicks that come from a key or a script have no count.
    if (!event.detail) return;
    if (isSecond(event)) swallow(event);
    else first = actsOnce(event) ? event : undefined;
  });
  listen("keydown", (event) => {
    // In a field of one line, Enter presses the form's button.
    const presses = event.key === "Enter" && (actsOnce(event) || event.target instanceof HTMLInputElement);
    if (presses && event.repeat) swallow(event);
  });
}
