import { signal } from "@preact/signals";
import { ArrowLeftRight, BookPlus, Check, CircleMinus, Image, Lock } from "lucide-preact";
import { api } from "../../api/client";
import type { Tile } from "../../api/types";
import type { PhotoAction, UploadChoice, UploadOption } from "../../app/extensions";
import { count } from "../../ui/format";
import { type Album, type AlbumTile, addPhotos, addRequest, allows, at, openAlbum } from "./album";
import { chooseAlbum } from "./dialogs";
import { actInAlbum, actOnAlbum } from "./undo";

/** Photos that were picked up on an album's page, and wait to be put down. */
export const moving = signal<Tile[]>([]);

/** Whether the open album shows only the photos that wait for approval, or were declined. */
export const reviewing = signal(false);

export function answerFor(album: Album, tiles: Tile[], approve: boolean): Promise<void> {
  const params = at(album.id);
  return actInAlbum(
    tiles,
    (photos) => api.POST("/api/v1/albums/{album_id}/approvals", { params, body: { photos, approve } }),
    `${approve ? "Approved" : "Declined"} ${count(tiles.length, "photo")}`,
  );
}

export function uploadInto(album: Album): UploadChoice {
  return { summary: `Added to ${album.name}`, apply: (tiles) => addPhotos(album, tiles) };
}

export const uploadToAlbum: UploadOption = {
  label: "Add to album",
  icon: BookPlus,
  ask: () => chooseAlbum().then((album) => album && uploadInto(album)),
};

export const addToAlbum: PhotoAction = {
  label: "Add to album",
  icon: BookPlus,
  primary: true,
  order: 30,
  when: (_, { query }) => !query.trashed && !query.hidden && !reviewing.value,
  async run(tiles) {
    const album = await chooseAlbum();
    if (!album) return false;
    let added = 0;
    const send = async (photos: string[]) => {
      const reply = await addRequest(album, photos);
      added += reply.data?.added.length ?? 0;
      return reply;
    };
    const borrowed = album.shared && tiles.some((tile) => !tile.mine);
    const note = borrowed ? ". A relative’s photo shows only to those they share it with." : "";
    await actInAlbum(tiles, send, () =>
      added ? `Added ${count(added, "photo")} to ${album.name}${note}` : `Already in ${album.name}`,
    );
  },
};

type AlbumAction = Omit<PhotoAction, "when" | "run"> & {
  when: (album: Album, tiles: AlbumTile[]) => boolean;
  run: (album: Album, tiles: AlbumTile[]) => unknown;
};

/** An action that is offered only on an album's page. */
function inAlbum({ when, run, ...action }: AlbumAction): PhotoAction {
  return {
    ...action,
    when: (tiles) => openAlbum.value !== null && when(openAlbum.value, tiles),
    run: (tiles) => openAlbum.value && run(openAlbum.value, tiles),
  };
}

export const albumPhotoActions = [
  inAlbum({
    label: "Approve",
    icon: Check,
    primary: true,
    order: 1,
    when: (album, tiles) =>
      (album.shared || reviewing.value) &&
      tiles.every((tile) => tile.unshared === "waiting" || tile.unshared === "declined"),
    run: (album, tiles) => answerFor(album, tiles, true),
  }),
  inAlbum({
    label: "Don’t share",
    icon: Lock,
    primary: true,
    order: 2,
    when: (album, tiles) =>
      (album.shared || reviewing.value) && tiles.every((tile) => tile.mine && tile.unshared === "waiting"),
    run: (album, tiles) => answerFor(album, tiles, false),
  }),
  inAlbum({
    label: "Stop sharing in this album",
    icon: Lock,
    order: 31,
    when: (album, tiles) => album.shared && tiles.every((tile) => tile.mine && tile.unshared === null),
    run: (album, tiles) => answerFor(album, tiles, false),
  }),
  inAlbum({
    label: "Remove from album",
    icon: CircleMinus,
    order: 31,
    when: (album, tiles) =>
      tiles.every((tile) => !tile.in_trash && (tile.removable ?? (tile.mine || allows(album, "editor")))),
    run: (album, tiles) =>
      actInAlbum(
        tiles,
        (photos) => api.POST("/api/v1/albums/{album_id}/remove", { params: at(album.id), body: { photos } }),
        `Removed ${count(tiles.length, "photo")} from the album`,
      ),
  }),
  inAlbum({
    label: "Use as album cover",
    icon: Image,
    order: 32,
    when: (album, tiles) => allows(album, "editor") && tiles.length === 1 && !tiles[0]?.in_trash,
    run: (album, [tile]) =>
      actOnAlbum(
        api.PATCH("/api/v1/albums/{album_id}", { params: at(album.id), body: { cover: tile?.id } }),
        "The album has a new cover",
      ),
  }),
];

export const moveInAlbum = inAlbum({
  label: "Move within album",
  icon: ArrowLeftRight,
  order: 33,
  when: (album) => allows(album, "editor") && !reviewing.value,
  run(_, tiles) {
    moving.value = tiles;
  },
});
