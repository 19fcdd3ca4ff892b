import { signal } from "@preact/signals";
import { api, data, inBatches } from "../../api/client";
import type { components } from "../../api/schema";
import type { Tile } from "../../api/types";
import { count, formatMonth } from "../../ui/format";

export type Album = components["schemas"]["Album"];
export type OpenedAlbum = components["schemas"]["OpenAlbum"];
/** A photo as an album's page lists it. One that was opened by its address lacks the additions. */
export type AlbumTile = Tile & Partial<components["schemas"]["AlbumTile"]>;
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

export function addRequest(album: Album, photos: string[]) {
  return api.POST("/api/v1/albums/{album_id}/photos", { params: at(album.id), body: { photos } });
}

export function addPhotos(album: Album, tiles: Tile[]): Promise<void> {
  return inBatches(tiles, (photos) => addRequest(album, photos));
}

function audience({ role, owner, with_family, by_link }: Album): string | false {
  if (role !== "owner") return `From ${owner.username}${by_link ? " · Shared by link" : ""}`;
  const ways = [with_family && "with family", by_link && "by link"].filter(Boolean);
  return ways.length > 0 && `Shared ${ways.join(" and ")}`;
}

export function describe(album: Album, { dates = false } = {}): string {
  const months = new Set([album.first_at, album.last_at].flatMap((when) => (when ? formatMonth(when) : [])));
  const parts = [count(album.count, "photo"), dates && [...months].join(" – "), audience(album)];
  return [...parts, album.automatic && (album.paused ? "Not updating" : "Updates itself")]
    .filter(Boolean)
    .join(" · ");
}
