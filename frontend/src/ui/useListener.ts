import { useLayoutEffect, useRef } from "preact/hooks";

/** Listens on the window for as long as the component is mounted, always with the newest handler. */
export function useListener<Name extends keyof WindowEventMap>(
  name: Name,
  handler: (event: WindowEventMap[Name]) => void,
): void {
  const newest = useRef(handler);
  newest.current = handler;
  useLayoutEffect(() => {
    const listener = (event: WindowEventMap[Name]) => newest.current(event);
    addEventListener(name, listener);
    return () => removeEventListener(name, listener);
  }, [name]);
}

/** The field that the last letters went to, until a click or a key that ends the typing. */
let typedInto: Element | null = null;

function followTyping({ key, target, ctrlKey, metaKey }: KeyboardEvent): void {
  if (ctrlKey || metaKey || /^(Enter|Escape|Tab|Arrow)/.test(key)) typedInto = null;
  else typedInto = (target as Element).closest("input, textarea") ?? typedInto;
}

addEventListener("keydown", followTyping, { capture: true });
addEventListener("pointerdown", () => (typedInto = null), { capture: true });

/** Keyboard shortcuts of a page, or of the dialog `within`. Typing, menus and other dialogs keep their keys. */
export function useShortcuts(handler: (event: KeyboardEvent) => void, within?: { current: Element | null }) {
  useListener("keydown", (event) => {
    const typing = (event.target as Element).closest("input, textarea, select, [popover]");
    // A field can vanish in mid-word, as when its photo leaves the list.
    if (typedInto && !typedInto.isConnected) return;
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    if (!typing && dialog === (within?.current ?? undefined)) handler(event);
  });
}
