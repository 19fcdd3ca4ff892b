import { Check, CircleCheck } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { ResultGrid } from "../../photos/ResultGrid";
import { count } from "../../ui/format";
import { EmptyState, PageHeader } from "../../ui/Page";
import { attempt } from "../../ui/toast";
import { useAlbumResults } from "./AlbumPhotos";
import { answerFor, reviewing } from "./actions";
import type { Album } from "./album";

export function Approvals({ album, view }: { album: Album; view: "approvals" | "declined" }) {
  const results = useAlbumResults(album, view);
  const { tiles } = results;
  useLayoutEffect(() => {
    reviewing.value = true;
    return () => {
      reviewing.value = false;
    };
  }, []);
  return (
    <>
      <PageHeader
        title={`${view === "declined" ? "Declined" : "Approve"} photos for ${album.name}`}
        detail="Everyone who can open the album, also by a link, sees what you approve. Select photos to answer for some."
      >
        <a class="button" href={`/albums/${album.id}`}>
          Back to the album
        </a>
        {tiles.length > 0 && (
          <button
            type="button"
            class="button primary"
            onClick={() => attempt(() => answerFor(album, tiles, true))}
          >
            <Check size={18} /> Approve {count(tiles.length, "photo")}
          </button>
        )}
      </PageHeader>
      <ResultGrid
        results={results}
        scope={{ query: { album: album.id } }}
        empty={
          <EmptyState
            icon={CircleCheck}
            title={view === "declined" ? "Nothing is declined" : "Nothing is waiting"}
          />
        }
      />
    </>
  );
}
