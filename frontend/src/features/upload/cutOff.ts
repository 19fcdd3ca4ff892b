/** A reload, which also follows the end of a session, forgets the files. A note of them outlives it. */

import { effect, signal } from "@preact/signals";
import { apiEvents } from "../../api/client";
import { session, user } from "../../app/session";
import { count } from "../../ui/format";
import { toast } from "../../ui/toast";
import { batch } from "./queue";

type Note = { userId: string; name: string; unsent: number; signedOut: boolean };

const KEY = "cut-off upload";
let signedOut = false;
let told = false;

function keptNote(): Note | null {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    // A guest's browser may block all storage.
    return null;
  }
}

export const cutOff = signal(keptNote());

export function forgetCutOff(): void {
  sessionStorage.removeItem(KEY);
  cutOff.value = null;
}

apiEvents.addEventListener("unauthorized", () => {
  signedOut = true;
});

// Without a session there is nothing to stay for.
addEventListener("beforeunload", (event) => {
  if (batch.value?.workers && !signedOut) event.preventDefault();
});

addEventListener("pagehide", () => {
  const current = batch.value;
  if (current?.workers) current.close().catch(() => {});
  if (!current?.unsent || current.stopping || !user.value) return;
  const note: Note = { userId: user.value.id, name: current.name, unsent: current.unsent, signedOut };
  sessionStorage.setItem(KEY, JSON.stringify(note));
});

effect(() => {
  if (batch.value) forgetCutOff();
});

// Whoever is at the screen now is told the number, and not the names.
session.subscribe((now) => {
  const note = cutOff.value;
  if (!note || !now || now.user?.id === note.userId) return;
  const files = count(note.unsent, "file");
  if (!told) toast(`You were signed out, so ${files} could not be uploaded. Sign in and try again.`);
  told = true;
  if (now.user) forgetCutOff();
});
