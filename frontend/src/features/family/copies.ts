import { api, data, inBatches } from "../../api/client";
import type { Tile } from "../../api/types";
import { count } from "../../ui/format";
import { toast } from "../../ui/toast";
import { relatives } from "./household";

/** After photos were hidden or trashed: says why some of the pictures are still in the timeline. */
export async function explainCopies(tiles: Tile[]): Promise<void> {
  if (!relatives.value.length) return;
  let staying = 0;
  const owners = new Set<string>();
  await inBatches(tiles, async (photos) => {
    const copies = await data(api.POST("/api/v1/copies", { body: { photos } }));
    staying += copies.count;
    for (const owner of copies.owners) owners.add(owner);
  });
  if (!staying) return;
  const who = `${new Intl.ListFormat("en").format(owners)} ${owners.size > 1 ? "share" : "shares"}`;
  toast(`${count(staying, "picture stays", "pictures stay")} in your timeline, because ${who} a copy.`);
}
