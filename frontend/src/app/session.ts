import { computed, signal } from "@preact/signals";
import { api, apiEvents, data } from "../api/client";
import type { Session } from "../api/types";

export const session = signal<Session | null>(null);
export const user = computed(() => session.value?.user ?? null);

/** Asks the server who is signed in. Call it after anything that signs someone in or out. */
export async function loadSession(): Promise<void> {
  const before = user.value;
  const now = await data(api.GET("/api/v1/session"));
  // A reload leaves nothing of one person's library in memory for the next.
  if (before && before.id !== now.user?.id) location.reload();
  else session.value = now;
}

apiEvents.addEventListener("unauthorized", () => {
  if (user.value) void loadSession();
});
