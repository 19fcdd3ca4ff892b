/** The taught icons that the canvas can name and draw. The teaching feature loads them. */

import { signal } from "@preact/signals";
import type { components } from "../api/schema";

export type TaughtIcon = components["schemas"]["TaughtIcon"];

export const icons = signal<TaughtIcon[]>([]);
export const findIcon = (id?: string) => icons.value.find((icon) => icon.id === id);
