import { api, data } from "../../api/client";
import type { components } from "../../api/schema";
import type { Box } from "../../api/types";
import { libraryChanged } from "../../app/status";
import { findIcon, icons, type TaughtIcon } from "../../canvas/taughtIcons";
import { toast } from "../../ui/toast";
import { type Act, editOf, undoEdits } from "../edit/undo";

export type Example = components["schemas"]["IconExample"];
export type Drawn = { photo: string; box: number[] };

const POLL_MS = 1000;
export const EVERYWHERE: Box = [0, 0, 1, 1];

export const at = (id: string) => ({ params: { path: { icon_id: id } } });
export const iconAddress = (id: string) => `/icons/${id}`;
export const isLearning = ({ progress, failed }: TaughtIcon) => progress < 1 && !failed;

let timer: ReturnType<typeof setTimeout> | undefined;

/** Goes on loading while an icon is being learned, and refreshes the grids when it is done. */
export async function loadIcons(): Promise<TaughtIcon[]> {
  const loaded = await data(api.GET("/api/v1/icons"));
  const finished = loaded.some(({ id, progress }) => progress === 1 && (findIcon(id)?.progress ?? 1) < 1);
  icons.value = loaded;
  if (finished) libraryChanged();
  clearTimeout(timer);
  // A failed round only ends the watching; the next page that needs the icons reports it.
  if (loaded.some(isLearning)) timer = setTimeout(() => loadIcons().catch(() => {}), POLL_MS);
  return loaded;
}

export async function taught<T>(request: Promise<{ data?: T }>): Promise<T> {
  const reply = await data(request);
  await loadIcons();
  libraryChanged();
  return reply;
}

export function restoreIcon(id: string): Promise<TaughtIcon> {
  return taught(api.POST("/api/v1/icons/{icon_id}/restore", at(id)));
}

/** Resolves with the edit, for `undoBoxes`. */
async function changeBoxes(act: Act): Promise<string> {
  await taught(act);
  return editOf(act);
}

export function undoBoxes(edits: string[]): Promise<unknown> {
  return undoEdits(edits).then(loadIcons);
}

export function addExample(id: string, { photo, box }: Drawn, shows: boolean): Promise<string> {
  const body = { photo, box, shows };
  return changeBoxes(api.POST("/api/v1/icons/{icon_id}/examples", { ...at(id), body }));
}

function addCorrection(concept: string, { photo, box }: Drawn): Promise<string> {
  return changeBoxes(api.POST("/api/v1/corrections", { body: { concept, photo, box } }));
}

export function removeExample({ id }: Example): Promise<string> {
  return changeBoxes(api.DELETE("/api/v1/examples/{example_id}", { params: { path: { example_id: id } } }));
}

/** A relative's icon is theirs to correct, and a whole is corrected through its parts. */
export function canCorrect({ concept, icon }: { concept?: string; icon?: string }): boolean {
  const known = findIcon(icon);
  return Boolean(concept || (known?.mine && !known.parts.length));
}

export async function sayNot(subject: { concept?: string; icon?: string }, label: string, drawn: Drawn) {
  const edit = await (subject.icon
    ? addExample(subject.icon, drawn, false)
    : addCorrection(subject.concept ?? "", drawn));
  toast(`Noted: this is not “${label}”`, () => undoBoxes([edit]));
}
