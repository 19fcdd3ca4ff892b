import { BookImage, Plus } from "lucide-preact";
import { navigate } from "../../app/address";
import { libraryVersion } from "../../app/status";
import { count } from "../../ui/format";
import { EmptyState, Loaded, PageHeader } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { describe, fetchAlbums } from "./album";
import { Cover } from "./Cover";
import { newAlbum } from "./dialogs";

async function create(): Promise<void> {
  const album = await newAlbum();
  if (album) navigate(`/albums/${album.id}`);
}

export default function AlbumsPage() {
  const state = useLoad(fetchAlbums, [libraryVersion.value]);
  return (
    <>
      <PageHeader title="Albums">
        <button type="button" class="button primary" onClick={create}>
          <Plus size={18} /> New album
        </button>
      </PageHeader>
      <Loaded state={state}>
        {(albums) =>
          albums.length ? (
            <div class="album-grid">
              {albums.map((album) => (
                <a key={album.id} href={`/albums/${album.id}`}>
                  <Cover album={album} />
                  <span class="album-name">{album.name}</span>
                  <span class="muted small">{describe(album)}</span>
                  {album.from_guests > 0 && (
                    <span class="album-from-guests small">
                      {count(album.from_guests, "photo")} from guests to review
                    </span>
                  )}
                </a>
              ))}
            </div>
          ) : (
            <EmptyState
              icon={BookImage}
              title="No albums yet"
              text="Select photos and choose “Add to album”, or save a search as an album that updates itself."
            />
          )
        }
      </Loaded>
    </>
  );
}
