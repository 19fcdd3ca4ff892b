import { BookImage } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { api, data } from "../../api/client";
import { ResultGrid } from "../../photos/ResultGrid";
import { useResults } from "../../photos/results";
import { count } from "../../ui/format";
import { EmptyState } from "../../ui/Page";
import { attempt } from "../../ui/toast";
import { moving } from "./actions";
import { type Album, type AlbumTile, allows, at } from "./album";
import { actInAlbum } from "./undo";

const NOTES = {
  waiting: "Not approved",
  declined: "Declined",
  relatives: "Not shared",
  importing: "Still importing",
};

export function useAlbumResults(album: Album, view: "photos" | "approvals" | "declined") {
  const noteOn = ({ in_trash, unshared }: AlbumTile) => {
    if (in_trash) return "In your trash";
    return view === "photos" && album.shared && unshared ? NOTES[unshared] : undefined;
  };
  return useResults({ album: album.id }, async ({ cursor, limit }) => {
    const list = view === "photos" ? view : "approvals";
    const query = { cursor: Number(cursor), limit, ...(view === "declined" && { declined: true }) };
    const page = await data(
      api.GET(`/api/v1/albums/{album_id}/${list}`, { params: { ...at(album.id), query } }),
    );
    return { ...page, results: page.results.map((tile) => ({ ...tile, note: noteOn(tile) })) };
  });
}

function stopMoving(): void {
  moving.value = [];
}

function whyEmpty(album: Album): string {
  if (album.automatic) return "Photos appear here when they match its search and are shared with you.";
  if (!allows(album, "contributor")) return `Photos appear here when ${album.owner.username} adds them.`;
  return "Drop files on this page, or select photos anywhere and choose “Add to album”.";
}

export function AlbumPhotos({ album }: { album: Album }) {
  const results = useAlbumResults(album, "photos");
  const picked = moving.value;
  useEffect(() => stopMoving, []);

  /** Before the first photo from this place on that is not itself being moved. */
  const putDown = (place: number) =>
    attempt(async () => {
      const ids = new Set(picked.map((tile) => tile.id));
      const before = results.tiles.slice(place).find((tile) => !ids.has(tile.id))?.id ?? null;
      stopMoving();
      await actInAlbum(
        picked,
        (photos) =>
          api.POST("/api/v1/albums/{album_id}/move", { params: at(album.id), body: { photos, before } }),
        `Moved ${count(picked.length, "photo")}`,
      );
    });

  const choosePlace = (event: MouseEvent) => {
    const id = (event.target as Element).closest<HTMLElement>(".tile")?.dataset.id;
    if (!picked.length || !id) return;
    event.preventDefault();
    event.stopPropagation();
    void putDown(results.tiles.findIndex((tile) => tile.id === id));
  };

  return (
    <div onClickCapture={choosePlace}>
      {picked.length > 0 && (
        <div class="notice row album-moving" role="status">
          <p class="grow">Choose the photo to put {count(picked.length, "photo")} in front of.</p>
          <button type="button" class="chip" onClick={() => putDown(Number.POSITIVE_INFINITY)}>
            Put at the end
          </button>
          <button type="button" class="chip" onClick={stopMoving}>
            Cancel
          </button>
        </div>
      )}
      <ResultGrid
        results={results}
        scope={{ query: { album: album.id } }}
        empty={<EmptyState icon={BookImage} title="Nothing here yet" text={whyEmpty(album)} />}
      />
    </div>
  );
}
