import { Crop, LayoutTemplate, ScanSearch, ThumbsDown } from "lucide-preact";
import { api, data } from "../../api/client";
import type { Box, Query, Tile } from "../../api/types";
import { navigate } from "../../app/address";
import type { Feature, PhotoAction } from "../../app/extensions";
import { status } from "../../app/status";
import { count } from "../../ui/format";
import { toast } from "../../ui/toast";
import { openQuery, searchAddress } from "../search/query";

/** More ids than this would make the address too long for some proxies. */
const MOST_EXAMPLES = 40;
const MOST_TERMS = 4;

const idsOf = (tiles: Tile[]) => tiles.map((tile) => tile.id);
const joined = (old: string[] | undefined, tiles: Tile[]) =>
  [...new Set([...(old ?? []), ...idsOf(tiles)])].slice(-MOST_EXAMPLES);
const hasExamples = (query: Query) => Boolean(query.examples?.length || query.picture);

function moreLike(label: string): PhotoAction {
  return {
    label,
    icon: ScanSearch,
    primary: true,
    order: 35,
    when: (_, { query }) => !query.trashed,
    run(tiles) {
      // Within a search by examples they are further examples. Anywhere else they start a new search.
      const query = hasExamples(openQuery()) ? openQuery() : {};
      if (tiles.length > MOST_EXAMPLES) toast(`Searching by ${MOST_EXAMPLES} of the selected photos`);
      navigate(searchAddress({ ...query, examples: joined(query.examples, tiles) }));
    },
  };
}

/** Gives the photos the part that they had in an earlier search, and keeps what else has changed since. */
function takeBack(earlier: Query, tiles: Tile[]): void {
  const query = openQuery();
  // Another search may have been begun since, which must not gain an example.
  const ids = idsOf(tiles).filter((id) => query.not_examples?.includes(id));
  if (!ids.length) return;
  for (const key of ["examples", "not_examples"] as const) {
    const others = query[key]?.filter((id) => !ids.includes(id)) ?? [];
    const all = [...others, ...(earlier[key]?.filter((id) => ids.includes(id)) ?? [])];
    query[key] = all.length ? all : undefined;
  }
  navigate(searchAddress(query));
}

const notThis: PhotoAction = {
  label: "Not this",
  icon: ThumbsDown,
  primary: true,
  order: 36,
  when: () => location.pathname === "/search",
  run(tiles) {
    const query = openQuery();
    if (new Set([...(query.not_examples ?? []), ...idsOf(tiles)]).size > MOST_EXAMPLES)
      throw new Error(`A search can leave out at most ${MOST_EXAMPLES} photos.`);
    const kept = query.examples?.filter((id) => !idsOf(tiles).includes(id));
    const examples = kept?.length ? kept : undefined;
    navigate(searchAddress({ ...query, examples, not_examples: joined(query.not_examples, tiles) }));
    toast(`Left ${count(tiles.length, "photo")} out of this search`, () => takeBack(query, tiles));
  },
};

const byRegion: PhotoAction = {
  label: "Search for a part of this photo",
  icon: Crop,
  order: 37,
  when: () => Boolean(status.value?.words),
  async run([tile]) {
    const box = tile && (await (await import("./RegionDialog")).askForRegion(tile));
    if (tile && box) navigate(searchAddress({ region: { photo: tile.id, box } }));
  },
};

const useLayout: PhotoAction = {
  label: "Use this photo's layout",
  icon: LayoutTemplate,
  order: 38,
  async run([tile]) {
    if (!tile) return;
    const segments = await data(api.GET("/api/v1/photos/{id}/layout", { params: { path: { id: tile.id } } }));
    if (!segments.length) return toast("None of the icons was recognised in this photo.");
    const terms = segments.slice(0, MOST_TERMS).map(({ concept, box }) => ({ concept, box: box as Box }));
    navigate(searchAddress({ layout: [terms] }));
  },
};

export default {
  selectionActions: [moreLike("More like these"), notThis],
  viewerActions: [moreLike("More like this"), notThis, byRegion, useLayout],
} satisfies Feature;
