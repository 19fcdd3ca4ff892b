/** Warning before a deletion that a saved search, an icon or an event would feel. */

import { api, data, inBatches } from "../../api/client";
import type { components } from "../../api/schema";
import { confirmAction } from "../../ui/Dialog";
import { count } from "../../ui/format";

type Request = components["schemas"]["DeletionRequest"];
type Dependents = components["schemas"]["Dependents"];
export type Deletion = Omit<Request, "photos"> & { photos?: { id: string }[] };

const MOST_NAMED = 3;
const SHARED = "Your family can use it too, and their saved searches will go on without it.";

async function dependentsOf({ photos, ...things }: Deletion): Promise<Dependents[]> {
  const ask = (body: Request) => data(api.POST("/api/v1/dependents", { body }));
  if (!photos) return [await ask(things)];
  const replies: Dependents[] = [];
  await inBatches(photos, async (ids) => replies.push(await ask({ photos: ids })));
  return replies;
}

function listed(all: { id: string; name: string }[], one: string, many: string): string {
  const names = [...new Map(all.map(({ id, name }) => [id, `“${name}”`])).values()];
  const more = names.length > MOST_NAMED ? [count(names.length - MOST_NAMED, "other")] : [];
  const list = new Intl.ListFormat("en").format([...names.slice(0, MOST_NAMED), ...more]);
  return names.length ? `${names.length > 1 ? many : one} ${list}` : "";
}

/** Sentences on what the deletion would take away, or nothing. */
export async function losses(deletion: Deletion): Promise<string> {
  const replies = await dependentsOf(deletion);
  const all = (key: keyof Dependents) => replies.flatMap((reply) => reply[key]);
  const searches = listed(all("searches"), "saved search", "saved searches");
  const icons = listed(all("icons"), "icon", "icons");
  const events = listed(all("events"), "event", "events");
  const ofSearches = deletion.album
    ? "will stop updating, with no album to look in"
    : "will lose a part, and may stop updating";
  return [
    searches && `The ${searches} ${ofSearches}.`,
    icons && `The ${icons} will ${deletion.icon ? "lose a part" : "have no boxes left"}.`,
    events && `The ${events} will have no example photos left.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Asks only if something depends on the icon or event, or if relatives' searches may. */
export async function mayDelete(
  kind: "icon" | "event",
  thing: { id: string; name: string; shared: boolean },
) {
  const text = [await losses({ [kind]: thing.id }), thing.shared && SHARED].filter(Boolean).join(" ");
  return !text || confirmAction(`Delete “${thing.name}”?`, text, `Delete ${kind}`);
}

/** The trash empties itself, so this is the last question that anybody is sure to be asked. */
export async function mayTrash(photos: { id: string }[]): Promise<boolean> {
  const text = await losses({ photos });
  const title = `Move ${count(photos.length, "photo")} to the trash?`;
  const when = "Photos in the trash are deleted after 30 days, and count as examples until then.";
  return !text || confirmAction(title, `${when} ${text}`, "Move to trash");
}
