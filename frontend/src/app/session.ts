import { computed, signal } from "@preact/signals";
import { api, apiEvents, data, tab } from "../api/client";
import type { Session } from "../api/types";

export const session = signal<Session | null>(null);
export const user = computed(() => session.value?.user ?? null);

const otherTabs = new BroadcastChannel("session");

/** Asks the server who is signed in. Call it after anything that signs someone in or out. */
export async function loadSession(): Promise<void> {
  const now = await data(api.GET("/api/v1/session", { headers: { "Tessera-User": "" } }));
  const userId = now.user?.id ?? "";
  // A reload leaves nothing of one person's library in memory for the next.
  if (tab.userId && tab.userId !== userId) return location.reload();
  tab.userId = userId;
  session.value = now;
  otherTabs.postMessage(userId);
}

otherTabs.onmessage = ({ data: userId }) => {
  if (userId !== tab.userId) void loadSession();
};

apiEvents.addEventListener("unauthorized", () => {
  if (user.value) void loadSession();
});
