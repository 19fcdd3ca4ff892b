import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { api, data } from "../../api/client";
import type { components } from "../../api/schema";
import { user } from "../../app/session";

export type Household = components["schemas"]["Household"];

const POLL_MS = 60_000;

export const household = signal<Household>({ members: [], disabled: [], invitations: [] });
export const relatives = computed(() => household.value.members.filter(({ id }) => id !== user.value?.id));

/** How many photos, comments and likes the user has not seen yet. */
export const unseen = signal(0);

export async function loadHousehold(): Promise<Household> {
  household.value = await data(api.GET("/api/v1/household"));
  return household.value;
}

/** Whether guests have sent photos or relatives have reacted, be they still in the household or not. */
export const hasNews = signal(false);

async function poll(): Promise<void> {
  await loadHousehold();
  const { photos, reactions, uploads, unapproved } = await data(api.GET("/api/v1/news"));
  const sent = uploads.reduce((sum, upload) => sum + upload.new, 0);
  hasNews.value = reactions.length + uploads.length + unapproved > 0;
  unseen.value =
    location.pathname === "/new" ? 0 : photos + sent + reactions.filter((each) => each.new).length;
}

export function WatchFamily() {
  useEffect(() => {
    // A poll that fails is simply repeated.
    const check = () => document.hidden || poll().catch(() => null);
    void check();
    const timer = setInterval(check, POLL_MS);
    return () => clearInterval(timer);
  }, []);
  return null;
}
