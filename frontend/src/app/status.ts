import { signal } from "@preact/signals";
import { api, data } from "../api/client";
import type { Status } from "../api/types";

const BUSY_POLL_MS = 1500;
const IDLE_POLL_MS = 10_000;
const LONGEST_PAUSE_MS = 20_000;

export const status = signal<Status | null>(null);

/** Rises whenever photos were added, removed or edited. Every grid reloads when it does. */
export const libraryVersion = signal(0);

/** Rises as photos become searchable, and when the model arrives. */
export const indexVersion = signal(0);

let timer: number | undefined;
/** What the pages were last told of, and when they may be told again. */
let told: Pick<Status, "photos" | "waiting"> | undefined;
let nextTelling = 0;
let pause = BUSY_POLL_MS;

/** Reloading competes with the import that it shows, so pages follow a long one at growing intervals. */
function tellPages({ photos, waiting }: Status): void {
  told ??= { photos, waiting };
  if (!waiting) [pause, nextTelling] = [BUSY_POLL_MS, 0];
  if (Date.now() < nextTelling || (photos === told.photos && waiting === told.waiting)) return;
  (photos === told.photos ? indexVersion : libraryVersion).value++;
  told = { photos, waiting };
  nextTelling = Date.now() + pause;
  pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
}

export function libraryChanged(): void {
  libraryVersion.value++;
  void watchStatus(true);
}

/** Keeps `status` fresh, and notices photos that arrive by other ways, such as an import. */
export async function watchStatus(changeIsKnown = false): Promise<void> {
  // A poll that fails is simply repeated; the user's own actions report a lost connection.
  const now = document.hidden ? null : await data(api.GET("/api/v1/status")).catch(() => null);
  if (now) {
    if (changeIsKnown && told) told.photos = now.photos;
    tellPages(now);
    if (status.value && status.value.model.state !== now.model.state) indexVersion.value++;
    status.value = now;
  }
  const busy = !now || now.waiting > 0 || now.model.state !== "ready";
  clearTimeout(timer);
  timer = setTimeout(watchStatus, busy ? BUSY_POLL_MS : IDLE_POLL_MS);
}
