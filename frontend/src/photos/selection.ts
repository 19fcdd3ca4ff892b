import { computed, signal } from "@preact/signals";
import type { Tile } from "../api/types";

type Range = (from: Tile, to: Tile) => Tile[] | Promise<Tile[]>;

export function sliceBetween(tiles: Tile[], ...ends: [Tile, Tile]): Tile[] {
  const found = ends.map((end) => tiles.findIndex((tile) => tile.id === end.id)).filter((at) => at >= 0);
  return tiles.slice(Math.min(...found), Math.max(...found) + 1);
}

export function byId(tiles: Tile[]): Map<string, Tile> {
  return new Map(tiles.map((tile) => [tile.id, tile]));
}

/** The photos ticked in one grid. */
export class Selection {
  readonly tiles = signal(new Map<string, Tile>());
  readonly active = computed(() => this.tiles.value.size > 0);
  private anchor?: Tile;

  constructor(private readonly range: Range) {}

  has(tile: Tile): boolean {
    return this.tiles.value.has(tile.id);
  }

  set(tiles: Tile[], selected: boolean): void {
    const next = new Map(this.tiles.value);
    for (const tile of tiles) {
      if (selected) next.set(tile.id, tile);
      else next.delete(tile.id);
    }
    this.tiles.value = next;
  }

  /** Ticks or unticks a photo; with `extend`, ticks all from the previous one to this one. */
  async toggle(tile: Tile, extend = false): Promise<void> {
    const from = this.anchor;
    this.anchor = tile;
    if (extend && from && this.active.value) this.set(await this.range(from, tile), true);
    else this.set([tile], !this.has(tile));
  }

  /** Follows a grid that has changed. `current` gives a photo as it now is, or nothing if it has left. */
  renew(current: (tile: Tile) => Tile | undefined): void {
    if (!this.active.value) return;
    const staying = [...this.tiles.value.values()].flatMap((tile) => current(tile) ?? []);
    this.tiles.value = byId(staying);
  }

  clear(): void {
    this.tiles.value = new Map();
  }
}
