import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { api, data, messageOf } from "../api/client";
import type { Query, SearchBody, SearchPage, Tile } from "../api/types";
import { libraryVersion } from "../app/status";

const FIRST_PAGE = 100;
const LARGEST_PAGE = 1000;

export type FetchPage = (page: { cursor: string | null; limit: number }) => Promise<SearchPage>;

export function searchPages(query: Query): FetchPage {
  return (page) => data(api.POST("/api/v1/search", { body: { ...query, ...page } as SearchBody }));
}

/** Follows the cursor until there are `wanted` photos, or no more. */
export async function fetchAtLeast(fetchPage: FetchPage, wanted: number, start?: SearchPage) {
  // A ranking can shift between two pages; each photo is kept once.
  const tiles = new Map(start?.results.map((tile) => [tile.id, tile]));
  let next = start?.next ?? null;
  do {
    const limit = Math.min(Math.max(wanted - tiles.size, FIRST_PAGE), LARGEST_PAGE);
    const page = await fetchPage({ cursor: next, limit });
    for (const tile of page.results) tiles.set(tile.id, tile);
    next = page.next;
  } while (next && tiles.size < wanted);
  return { results: [...tiles.values()], next };
}

/**
 * A paged list of photos. One request runs at a time and the newest wish follows it, so a query that
 * changes with every mouse move gets results as fast as the server can give them.
 */
export class Results {
  readonly page = signal<SearchPage | undefined>(undefined);
  readonly error = signal("");
  readonly busy = signal(false);
  private key?: string;
  fetchPage?: FetchPage;
  private waiting?: () => Promise<SearchPage>;

  get tiles(): Tile[] {
    return this.page.value?.results ?? [];
  }

  /** Shows the list named `key`. Asking for the same list again refreshes as much as was loaded. */
  show(key: string, fetchPage: FetchPage): void {
    const wanted = key === this.key ? this.tiles.length : 0;
    this.key = key;
    this.fetchPage = fetchPage;
    void this.run(() => fetchAtLeast(fetchPage, wanted));
  }

  refresh(): void {
    if (this.key !== undefined && this.fetchPage) this.show(this.key, this.fetchPage);
  }

  more(): void {
    const { fetchPage } = this;
    const page = this.page.value;
    if (!fetchPage || !page?.next || this.busy.value || this.error.value) return;
    void this.run(() => fetchAtLeast(fetchPage, page.results.length + 2 * FIRST_PAGE, page));
  }

  private async run(load: () => Promise<SearchPage>): Promise<void> {
    this.waiting = load;
    if (this.busy.value) return;
    this.busy.value = true;
    while (this.waiting) {
      const next = this.waiting;
      this.waiting = undefined;
      try {
        this.page.value = await next();
        this.error.value = "";
      } catch (error) {
        this.error.value = messageOf(error);
      }
    }
    this.busy.value = false;
  }
}

/** The results of `POST search` for a query, or of another source that pages in the same way. */
export function useResults(query: Query, fetchPage = searchPages(query)): Results {
  const results = useMemo(() => new Results(), []);
  const key = JSON.stringify(query);
  useEffect(() => results.show(key, fetchPage), [key, libraryVersion.value]);
  return results;
}
