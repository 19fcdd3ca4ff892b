import { signal } from "@preact/signals";
import { api, data, messageOf } from "../../api/client";
import type { Filters, SearchPage, Tile } from "../../api/types";
import { dayOf } from "../justify";
import { type FetchPage, fetchAtLeast, searchPages } from "../results";
import { byId, sliceBetween } from "../selection";

const FIRST_BATCH = 300;
const LATER_BATCH = 1000;
/** The viewer has this many photos ready on either side. */
const NEAR = 5;

/** `page` holds the photos loaded so far. A stale one is still shown, until its successor arrives. */
export type Month = { month: string; count: number; page?: SearchPage; stale?: boolean };

export function isComplete(month: Month): boolean {
  return month.page?.next === null;
}

function monthOf(tile: Tile): string {
  return tile.timeline_at.slice(0, 7);
}

/** Whether photos, newest first, go on to before a time, by at least `spare` of them. */
function passes(tiles: Tile[], time: string, spare = 1): boolean {
  const tile = tiles.at(-spare);
  return tile !== undefined && tile.timeline_at < time;
}

/** The filters, narrowed to one month. */
function within(filters: Filters, month: string): Filters {
  const end = new Date(`${month}-01T00:00:00Z`);
  end.setUTCMonth(end.getUTCMonth() + 1, 0);
  const [first, last] = [`${month}-01`, end.toISOString().slice(0, 10)];
  const { taken_from: from, taken_to: to } = filters;
  return {
    ...filters,
    taken_from: from && from > first ? from : first,
    taken_to: to && to < last ? to : last,
  };
}

/** Knows how many photos each month has, and loads a month's photos only when someone needs them. */
export class TimelineStore {
  readonly months = signal<Month[] | undefined>(undefined);
  readonly error = signal("");
  /** The time of the oldest photo being looked at. A month that loads again reaches at least that far. */
  horizon?: string;
  private readonly loading = new Map<string, Promise<void>>();
  private round = 0;

  constructor(private readonly filters: Filters) {}

  /** All of the timeline, page by page. */
  readonly pages: FetchPage = (page) => searchPages(this.filters)(page);

  async refresh(): Promise<void> {
    const round = ++this.round;
    try {
      const { months } = await data(api.POST("/api/v1/timeline", { body: this.filters }));
      if (round !== this.round) return;
      const pages = new Map(this.months.value?.map(({ month, page }) => [month, page]));
      this.months.value = months.map((entry) => ({ ...entry, page: pages.get(entry.month), stale: true }));
      this.error.value = "";
    } catch (error) {
      this.error.value = messageOf(error);
    }
  }

  /** Loads the next photos of a month, or a stale month again. */
  load(name: string): Promise<void> {
    const running = this.loading.get(name) ?? this.fetch(name).finally(() => this.loading.delete(name));
    this.loading.set(name, running);
    return running;
  }

  /** Loads what the viewer needs to step away from a photo in both directions. */
  async loadAround(tile: Tile): Promise<void> {
    const name = monthOf(tile);
    const tiles = await this.loadUntil(name, (loaded) => passes(loaded, tile.timeline_at, NEAR));
    const at = tiles.findIndex(({ id }) => id === tile.id);
    const months = this.months.value ?? [];
    const index = months.findIndex(({ month }) => month === name);
    const [newer, older] = [months[index - 1], months[index + 1]];
    if (at < 0) return;
    if (older && at > tiles.length - NEAR) await this.loadUntil(older.month, () => true);
    if (newer && at < NEAR) await this.loadUntil(newer.month);
  }

  /** The loaded photos that follow one another without a gap, around the given one. */
  runAround(id: string): Tile[] {
    let run: Tile[][] = [];
    let found = false;
    for (const month of this.months.value ?? []) {
      const tiles = month.page?.results ?? [];
      run.push(tiles);
      found ||= tiles.some((tile) => tile.id === id);
      if (isComplete(month)) continue;
      if (found) break;
      run = [];
    }
    return found ? run.flat() : [];
  }

  /** Tells how a photo now is, or that it has left. One beyond what has been loaded anew counts as there. */
  current(): (tile: Tile) => Tile | undefined {
    const months = new Map(this.months.value?.map((month) => [month.month, month]));
    const loaded = byId([...months.values()].flatMap(({ page }) => page?.results ?? []));
    return (tile) => {
      const month = months.get(monthOf(tile));
      if (!month) return undefined;
      const covered = isComplete(month) || passes(month.page?.results ?? [], tile.timeline_at);
      return loaded.get(tile.id) ?? (covered && !month.stale ? undefined : tile);
    };
  }

  async range(a: Tile, b: Tile): Promise<Tile[]> {
    const [older, newer] = a.timeline_at < b.timeline_at ? [a, b] : [b, a];
    const parts: Tile[][] = [];
    for (const { month } of this.months.value ?? []) {
      if (month > monthOf(newer) || month < monthOf(older)) continue;
      parts.push(await this.loadUntil(month, (tiles) => passes(tiles, older.timeline_at)));
    }
    return sliceBetween(parts.flat(), a, b);
  }

  async day(day: string): Promise<Tile[]> {
    const tiles = await this.loadUntil(day.slice(0, 7), (loaded) => passes(loaded, day));
    return tiles.filter((tile) => dayOf(tile) === day);
  }

  private find(name: string): Month | undefined {
    return this.months.value?.find(({ month }) => month === name);
  }

  private async loadUntil(name: string, enough = (_tiles: Tile[]) => false): Promise<Tile[]> {
    for (;;) {
      const month = this.find(name);
      const tiles = month?.page?.results ?? [];
      if (!month || this.error.value) return tiles;
      if (!month.stale && (isComplete(month) || enough(tiles))) return tiles;
      await this.load(name);
    }
  }

  private async fetch(name: string): Promise<void> {
    const before = this.find(name);
    if (!before || (isComplete(before) && !before.stale)) return;
    const pages = searchPages(within(this.filters, name));
    const extend = (page: SearchPage) => fetchAtLeast(pages, page.results.length + LATER_BATCH, page);
    try {
      let page = await (before.page && !before.stale
        ? extend(before.page)
        : fetchAtLeast(pages, FIRST_BATCH));
      while (page.next && this.horizon && !passes(page.results, this.horizon)) page = await extend(page);
      this.months.value = this.months.value?.map((month) =>
        // A refresh that came in meanwhile has replaced the entry, and leaves this page stale.
        month.month === name ? { ...month, page, stale: month !== before } : month,
      );
    } catch (error) {
      this.error.value = messageOf(error);
    }
  }
}
