import { createContext } from "preact";
import type { Query, Tile } from "../api/types";

/** Where the photos of a grid come from. Actions use it to tell an album from the trash or a search. */
export type Scope = {
  /** The grid's filters, or the whole search. */
  query: Query;
  /** Media are fetched from `${base}/${id}/thumbnail` and so on. */
  base: string;
  /** Set on the page of a share link: no information panel, and only actions marked for guests. */
  guest?: { download: boolean };
};

export const LIBRARY: Scope = { query: {}, base: "/api/v1/photos" };
export const ScopeContext = createContext(LIBRARY);

export function mediaUrl(
  tile: Pick<Tile, "id"> & Partial<Pick<Tile, "revision">>,
  kind: "thumbnail" | "preview" | "original" | "video",
  base = LIBRARY.base,
): string {
  return `${base}/${tile.id}/${kind}?v=${tile.revision ?? 0}`;
}
