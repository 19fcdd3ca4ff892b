import { api, data } from "../../api/client";
import type { components } from "../../api/schema";
import { navigate } from "../../app/address";
import { libraryChanged } from "../../app/status";
import { ask } from "../../ui/Dialog";
import { Field } from "../../ui/Form";
import { toast } from "../../ui/toast";
import { mayDelete } from "../saved/warning";
import { type Choice, pick } from "../search/Picker";
import {
  at,
  childrenOf,
  eventAddress,
  loadEvents,
  type PhotoEvent,
  restoreEvent,
  under,
  whereabouts,
} from "./events";

type Change = components["schemas"]["PatchedEventChangeRequest"];

const create = (name: string, parent?: string) =>
  data(api.POST("/api/v1/events", { body: { name, parent } }));

export function eventChoices(events: PhotoEvent[]): Choice<PhotoEvent>[] {
  return under(events, null).map((event) => ({
    value: event,
    label: event.name,
    detail: whereabouts(events, event),
  }));
}

export function pickEvent(): Promise<PhotoEvent | undefined> {
  return pick({ title: "Add to an event", load: () => loadEvents().then(eventChoices), create });
}

async function change(event: PhotoEvent, body: Change): Promise<PhotoEvent> {
  const changed = await data(api.PATCH("/api/v1/events/{event_id}", { ...at(event.id), body }));
  libraryChanged();
  return changed;
}

/** Returns an event to the parent that it had, unless it has been moved on since. */
async function moveBack(event: PhotoEvent, from: string | null): Promise<void> {
  const there = childrenOf(await loadEvents(), from);
  if (there.some(({ id }) => id === event.id)) await change(event, { parent: event.parent });
}

function askName(title: string, submit: string, use: (name: string) => Promise<unknown>, name = "") {
  const hint = name ? undefined : "Any name will do, such as Camping or Grandma's.";
  const field = <Field label="Name" name="name" hint={hint} defaultValue={name} maxLength={100} required />;
  return ask<{ name: string }>(title, field, (values) => use(values.name), submit);
}

export function newEvent(parent?: PhotoEvent) {
  return askName(parent ? `New event in ${parent.name}` : "New event", "Create", async (name) =>
    navigate(eventAddress((await create(name, parent?.id)).id)),
  );
}

export function renameEvent(event: PhotoEvent) {
  return askName("Rename event", "Rename", (name) => change(event, { name }), event.name);
}

export async function moveEvent(events: PhotoEvent[], event: PhotoEvent): Promise<void> {
  const barred = [event, ...under(events, event.id)];
  const targets = eventChoices(events).filter(({ value }) => value.mine && !barred.includes(value));
  const top = { value: null, label: "The top level" };
  const parent = await pick<PhotoEvent | null>({
    title: `Move ${event.name} to`,
    load: async () => [top, ...targets],
  });
  if (parent === undefined) return;
  const { shared } = await change(event, { parent: parent?.id ?? null });
  const sharing = shared && !event.shared ? ", which is shared with your family" : "";
  toast(`Moved to ${parent?.name ?? "the top level"}${sharing}`, () => moveBack(event, parent?.id ?? null));
}

export async function shareEvent(event: PhotoEvent): Promise<void> {
  const { shared } = await change(event, { shared: !event.shared });
  if (shared && event.shared) toast("It stays shared, because an event above it is.");
  else if (shared)
    toast("Your family can now use this event. They see only the photos they could see before.");
  else toast("Only you can use this event now.");
}

export async function deleteEvent(event: PhotoEvent): Promise<void> {
  if (!(await mayDelete("event", event))) return;
  await api.DELETE("/api/v1/events/{event_id}", at(event.id));
  navigate("/explore", { replace: true });
  toast(`Deleted ${event.name}. Its photos stay in your library.`, () => restoreEvent(event.id));
}
