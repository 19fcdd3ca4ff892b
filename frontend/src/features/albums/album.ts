import { signal } from "@preact/signals";
import { api, data, inBatches } from "../../api/client";
import type { components } from "../../api/schema";
import type { Tile } from "../../api/types";
import { count, formatMonth } from "../../ui/format";

export type Album = components["schemas"]["Album"];
export type Role = Album["role"];

const ROLES: Role[] = ["viewer", "contributor", "editor", "owner"];

/** The album whose page is open, for the actions on its photos. */
export const openAlbum = signal<Album | null>(null);

export function allows(album: Album, role: Role): boolean {
  return ROLES.indexOf(album.role) >= ROLES.indexOf(role);
}

/** The `params` of a request to one album. */
export function at(album_id: string) {
  return { path: { album_id } };
}

export async function fetchAlbums(): Promise<Album[]> {
  return (await data(api.GET("/api/v1/albums"))).albums;
}

/** Returns those that were not in the album yet. */
export async function addPhotos(album: Album, tiles: Tile[]): Promise<{ id: string }[]> {
  const added: { id: string }[] = [];
  await inBatches(tiles, async (photos) => {
    const request = { params: at(album.id), body: { photos } };
    const reply = await data(api.POST("/api/v1/albums/{album_id}/photos", request));
    added.push(...reply.added.map((id) => ({ id })));
  });
  return added;
}

export function describe(album: Album, { dates = false } = {}): string {
  const months = new Set([album.first_at, album.last_at].flatMap((when) => (when ? formatMonth(when) : [])));
  const sharing = album.role === "owner" ? album.shared && "Shared" : `From ${album.owner.username}`;
  const parts = [count(album.count, "photo"), dates && [...months].join(" – "), sharing];
  return [...parts, album.automatic && "Updates itself"].filter(Boolean).join(" · ");
}
