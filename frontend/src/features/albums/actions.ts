import { signal } from "@preact/signals";
import { ArrowLeftRight, BookPlus, Check, CircleMinus, Image, Lock } from "lucide-preact";
import { api, inBatches } from "../../api/client";
import type { Tile } from "../../api/types";
import type { PhotoAction, UploadChoice, UploadOption } from "../../app/extensions";
import { libraryChanged } from "../../app/status";
import { count } from "../../ui/format";
import { toast } from "../../ui/toast";
import { type Album, addPhotos, allows, at, openAlbum } from "./album";
import { chooseAlbum } from "./dialogs";

/** Photos that were picked up on an album's page, and wait to be put down. */
export const moving = signal<Tile[]>([]);

/** Whether the open album shows the photos that wait for approval. */
export const reviewing = signal(false);

async function send(album: Album, act: "remove" | "remove/undo", tiles: { id: string }[]): Promise<void> {
  await inBatches(tiles, (photos) =>
    api.POST(`/api/v1/albums/{album_id}/${act}`, { params: at(album.id), body: { photos } }),
  );
  libraryChanged();
}

export async function answerFor(album: Album, tiles: Tile[], approve: boolean): Promise<void> {
  await inBatches(tiles, (photos) =>
    api.POST("/api/v1/albums/{album_id}/approvals", { params: at(album.id), body: { photos, approve } }),
  );
  libraryChanged();
  const outcome = `${approve ? "Approved" : "Held back"} ${count(tiles.length, "photo")}`;
  toast(outcome, approve ? () => answerFor(album, tiles, false) : undefined);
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
    const added = await addPhotos(album, tiles);
    libraryChanged();
    if (!added.length) return toast(`Already in ${album.name}`);
    const borrowed = album.shared && tiles.some((tile) => !tile.mine);
    const note = borrowed ? ". A relative’s photo shows only to those they share it with." : "";
    toast(`Added ${count(added.length, "photo")} to ${album.name}${note}`, () =>
      send(album, "remove", added),
    );
  },
};

type AlbumAction = Omit<PhotoAction, "when" | "run"> & {
  when: (album: Album, tiles: Tile[]) => boolean;
  run: (album: Album, tiles: Tile[]) => unknown;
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
    when: () => reviewing.value,
    run: (album, tiles) => answerFor(album, tiles, true),
  }),
  inAlbum({
    label: "Don’t share",
    icon: Lock,
    primary: true,
    order: 2,
    when: () => reviewing.value,
    run: (album, tiles) => answerFor(album, tiles, false),
  }),
  inAlbum({
    label: "Remove from album",
    icon: CircleMinus,
    order: 31,
    when: (album, tiles) => allows(album, "editor") || tiles.every((tile) => tile.mine),
    async run(album, tiles) {
      await send(album, "remove", tiles);
      toast(`Removed ${count(tiles.length, "photo")} from the album`, () =>
        send(album, "remove/undo", tiles),
      );
    },
  }),
  inAlbum({
    label: "Use as album cover",
    icon: Image,
    order: 32,
    when: (album, tiles) => allows(album, "editor") && tiles.length === 1,
    async run(album, [tile]) {
      await api.PATCH("/api/v1/albums/{album_id}", { params: at(album.id), body: { cover: tile?.id } });
      toast("The album has a new cover");
    },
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
