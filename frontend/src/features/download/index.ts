import { Download } from "lucide-preact";
import { api, data } from "../../api/client";
import type { Tile } from "../../api/types";
import type { Feature } from "../../app/extensions";
import { mediaUrl, type Scope } from "../../photos/scope";

const MOST_FOR_GUESTS = 100;

export function save(href: string): void {
  Object.assign(document.createElement("a"), { href, download: "" }).click();
}

async function downloadSelection(tiles: Tile[], { base, guest }: Scope): Promise<void> {
  const photos = tiles.map((tile) => tile.id);
  if (tiles.length === 1 && tiles[0]) return save(mediaUrl(tiles[0], "original", base));
  if (!guest) return save((await data(api.POST("/api/v1/downloads", { body: { photos } }))).url);
  if (tiles.length > MOST_FOR_GUESTS)
    throw new Error(`Select up to ${MOST_FOR_GUESTS}, or use “Download all”.`);
  save(`${base.replace(/photos$/, "zip")}?${new URLSearchParams(photos.map((id) => ["photo", id]))}`);
}

export default {
  selectionActions: [
    {
      label: "Download",
      icon: Download,
      order: 80,
      guests: true,
      when: (_, { guest }) => guest?.download ?? true,
      run: downloadSelection,
    },
  ],
} satisfies Feature;
