/** What a folder under features/ may add to the app. Its index file exports a `Feature` by default. */

import type { LucideIcon } from "lucide-preact";
import type { ComponentType } from "preact";
import type { Filters, Photo, Query, Tile, User } from "../api/types";
import type { Placing } from "../canvas/Palette";
import type { Scope } from "../photos/scope";

/** Lower numbers come first; the default is 50. */
type Ordered = { order?: number };
export type Slot<Props = object> = Ordered & { Component: ComponentType<Props> };

export type RouteEntry = Ordered & {
  /** A preact-iso pattern such as "/albums/:id"; the page reads its parts with `useRoute().params`. */
  path: string;
  page: () => Promise<{ default: ComponentType }>;
  /** Shown without signing in, and without the shell. */
  public?: boolean;
};

export type NavItem = Ordered & {
  section: "main" | "library" | "account";
  label: string;
  icon: LucideIcon;
  when?: (user: User) => boolean;
  /** A count to show beside the label; it may read signals. */
  badge?: () => number;
} & ({ href: string; run?: never } | { run: () => unknown; href?: never });

export type PhotoAction = Ordered & {
  label: string;
  icon: LucideIcon;
  /** Errors become toasts. Returning false, as after a cancelled dialog, keeps the selection. */
  run: (tiles: Tile[], scope: Scope) => unknown;
  when?: (tiles: Tile[], scope: Scope) => boolean;
  /** For a switch, such as a favourite: whether it is on. */
  active?: (tiles: Tile[]) => boolean;
  /** A button of its own, rather than a line in the "More actions" menu. */
  primary?: boolean;
  /** The `KeyboardEvent.key` that runs it. */
  shortcut?: string;
  /** Each press adds to the last, so one counts even while another action is running. */
  addsUp?: boolean;
  /** Also offered to guests of a share link. */
  guests?: boolean;
};

export type FilterProps = { filters: Filters; setFilters: (filters: Filters) => void };
export type QueryProps = { query: Query; setQuery: (query: Query) => void };

/** What to do with the photos of an upload. `apply` is called with each photo once, in batches. */
export type UploadChoice = { summary: string; apply: (tiles: Tile[]) => Promise<unknown> };

export type UploadOption = Ordered & {
  label: string;
  icon: LucideIcon;
  /** Asks the user, while the files are already on their way. Undefined means cancelled. */
  ask: () => Promise<UploadChoice | undefined>;
};

export type Feature = {
  routes?: RouteEntry[];
  nav?: NavItem[];
  selectionActions?: PhotoAction[];
  viewerActions?: PhotoAction[];
  infoSections?: Slot<{ photo: Photo; scope: Scope }>[];
  aboveTimeline?: Slot<FilterProps>[];
  timelineToolbar?: Slot<FilterProps>[];
  /** The wide middle of the header, for a search box. */
  header?: Slot[];
  /** Buttons at the end of the header. */
  headerActions?: Slot[];
  /** A line above every page. */
  banners?: Slot[];
  /** Mounted once while someone is signed in. */
  overlays?: Slot[];
  uploadOptions?: UploadOption[];
  aboveResults?: Slot<QueryProps>[];
  /** Above the built-in icons. Pass the props on to a `PaletteIcon`, or call `onPlace`. */
  palette?: Slot<Placing>[];
};

type Entry<Point extends keyof Feature> = NonNullable<Feature[Point]>[number];

let features: Feature[] = [];

export function register(found: Feature[]): void {
  features = found;
}

export function extensions<Point extends keyof Feature>(point: Point): Entry<Point>[] {
  return features
    .flatMap((feature): Entry<Point>[] => feature[point] ?? [])
    .sort((a, b) => (a.order ?? 50) - (b.order ?? 50));
}
