import { signal } from "@preact/signals";
import { api, data } from "../api/client";
import type { Status } from "../api/types";

const BUSY_POLL_MS = 1500;
const IDLE_POLL_MS = 10_000;

export const status = signal<Status | null>(null);

/** Rises whenever photos were added, removed or edited. Every grid reloads when it does. */
export const libraryVersion = signal(0);

let timer: number | undefined;

export function libraryChanged(): void {
  libraryVersion.value++;
  void watchStatus(true);
}

/** Keeps `status` fresh, and notices photos that arrive by other ways, such as an import. */
export async function watchStatus(changeIsKnown = false): Promise<void> {
  // A poll that fails is simply repeated; the user's own actions report a lost connection.
  const now = document.hidden ? null : await data(api.GET("/api/v1/status")).catch(() => null);
  if (now) {
    if (!changeIsKnown && status.value && status.value.photos !== now.photos) libraryVersion.value++;
    status.value = now;
  }
  const busy = !now || now.waiting > 0 || now.model.state !== "ready";
  clearTimeout(timer);
  timer = setTimeout(watchStatus, busy ? BUSY_POLL_MS : IDLE_POLL_MS);
}
