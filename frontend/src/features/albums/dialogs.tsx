import { Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, data } from "../../api/client";
import { askFor, Dialog, openDialog } from "../../ui/Dialog";
import { Field } from "../../ui/Form";
import { Loaded } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { type Album, allows, describe, fetchAlbums } from "./album";
import { Cover } from "./Cover";

type Text = { name: string; description: string };
type Question = { title: string; submit: string; hint?: string; start?: Partial<Text> };

/** Asks for an album's name and description, and resolves with the album that `save` makes of them. */
export function askAlbumText({ title, submit, hint, start }: Question, save: (text: Text) => Promise<Album>) {
  const fields = (
    <>
      {hint && <p class="muted">{hint}</p>}
      <Field label="Name" name="name" defaultValue={start?.name} maxLength={200} required autofocus />
      <label class="field">
        Description
        <textarea name="description" rows={3} maxLength={10_000} defaultValue={start?.description} />
      </label>
    </>
  );
  return askFor(title, fields, save, submit);
}

export function newAlbum(name = ""): Promise<Album | undefined> {
  const question = { title: "New album", submit: "Create album", start: { name } };
  return askAlbumText(question, (body) => data(api.POST("/api/v1/albums", { body })));
}

function Chooser({ close }: { close: (album?: Album) => void }) {
  const state = useLoad(fetchAlbums, []);
  const [typed, setTyped] = useState("");
  const fits = (album: Album) =>
    allows(album, "contributor") && album.name.toLowerCase().includes(typed.trim().toLowerCase());
  const create = async () => {
    const album = await newAlbum(typed.trim());
    if (album) close(album);
  };
  return (
    <Dialog title="Add to album" onClose={close}>
      <div class="album-choices">
        <input
          type="search"
          aria-label="Find an album"
          placeholder="Find an album"
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="button" onClick={create}>
          <span class="album-cover">
            <Plus />
          </span>
          New album
        </button>
        <Loaded state={state}>
          {(albums) =>
            albums.filter(fits).map((album) => (
              <button key={album.id} type="button" onClick={() => close(album)}>
                <Cover album={album} />
                <span class="grow">
                  <span class="album-name">{album.name}</span>
                  <span class="muted small">{describe(album)}</span>
                </span>
              </button>
            ))
          }
        </Loaded>
      </div>
    </Dialog>
  );
}

export function chooseAlbum(): Promise<Album | undefined> {
  return openDialog<Album>((close) => <Chooser close={close} />);
}
