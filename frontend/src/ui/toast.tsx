import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { messageOf } from "../api/client";
import { IconButton } from "./IconButton";

const SHOWN_MS = 10_000;
const MOST_AT_ONCE = 3;

type Toast = { message: string; undo?: () => unknown };

const toasts = signal<Toast[]>([]);

function dismiss(entry: Toast): void {
  toasts.value = toasts.value.filter((other) => other !== entry);
}

export function toast(message: string, undo?: () => unknown): void {
  const entry = { message, undo };
  toasts.value = [...toasts.value, entry].slice(-MOST_AT_ONCE);
  setTimeout(() => dismiss(entry), SHOWN_MS);
}

/** Runs something the user asked for. If it fails, a toast says why and the result is false. */
export async function attempt<T>(action: () => T): Promise<Awaited<T> | false> {
  try {
    return await action();
  } catch (error) {
    toast(messageOf(error));
    return false;
  }
}

function revert(entry: Toast): void {
  dismiss(entry);
  if (entry.undo) void attempt(entry.undo);
}

// While a toast offers to undo, it has Ctrl+Z before the page does.
addEventListener(
  "keydown",
  (event) => {
    const entry = toasts.value.findLast(({ undo }) => undo);
    const typing = (event.target as Element).matches("input, textarea");
    if (!entry || typing || event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
    event.stopPropagation();
    if (!event.repeat) revert(entry);
  },
  { capture: true },
);

export function Toasts() {
  return (
    <div class="toasts" aria-live="polite">
      {toasts.value.map((entry) => {
        const { message, undo } = entry;
        return (
          <div key={entry} class="toast">
            <p class="grow">{message}</p>
            {undo && (
              <button
                type="button"
                class="button quiet"
                aria-keyshortcuts="Control+Z"
                onClick={() => revert(entry)}
              >
                Undo
              </button>
            )}
            <IconButton icon={X} label="Dismiss" onClick={() => dismiss(entry)} />
          </div>
        );
      })}
    </div>
  );
}
