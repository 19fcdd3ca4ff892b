import { api, data } from "../../api/client";
import type { components } from "../../api/schema";
import { libraryChanged } from "../../app/status";

export type PhotoEvent = components["schemas"]["Event"];
export type Answers = components["schemas"]["AnswersRequest"];

/** About this many confirmed photos teach an event well. */
export const ENOUGH = 10;

export const at = (id: string) => ({ params: { path: { event_id: id } } });
export const eventAddress = (id: string) => `/explore/${id}`;

export function loadEvents(): Promise<PhotoEvent[]> {
  return data(api.GET("/api/v1/events"));
}

export function restoreEvent(id: string): Promise<void> {
  return api.POST("/api/v1/events/{event_id}/restore", at(id)).then(libraryChanged);
}

export function answer(id: string, body: Answers) {
  return api.POST("/api/v1/events/{event_id}/labels", { ...at(id), body });
}

export function childrenOf<E extends PhotoEvent>(events: E[], id: string | null): E[] {
  return events.filter((event) => event.parent === id);
}

/** All that is under an event, each parent before its children. */
export function under<E extends PhotoEvent>(events: E[], id: string | null): E[] {
  return childrenOf(events, id).flatMap((child) => [child, ...under(events, child.id)]);
}

/** From the root down to the event's parent. */
export function above(events: PhotoEvent[], event: PhotoEvent): PhotoEvent[] {
  const parent = events.find(({ id }) => id === event.parent);
  return parent ? [...above(events, parent), parent] : [];
}

/** What tells an event from another of the same name. */
export function whereabouts(events: PhotoEvent[], event: PhotoEvent): string {
  const path = above(events, event).map(({ name }) => name);
  return event.mine ? path.join(" › ") : `From ${event.owner}`;
}
