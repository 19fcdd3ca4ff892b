import { Info, LayoutDashboard, SearchX } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { SearchPage as Page } from "../../api/types";
import type { QueryProps } from "../../app/extensions";
import { indexVersion, status } from "../../app/status";
import { LayoutEditor } from "../../canvas/LayoutEditor";
import { ResultGrid } from "../../photos/ResultGrid";
import { searchPages, useResults } from "../../photos/results";
import { usePhotoId } from "../../photos/viewer/address";
import { count } from "../../ui/format";
import { EmptyState, PageHeader, useTitle } from "../../ui/Page";
import { useShortcuts } from "../../ui/useListener";
import { searchByPicture } from "../examples/picture";
import { useDropTarget } from "../upload/DropZone";
import { Chips } from "./Chips";
import { isMissing, SomethingMissing, useNames } from "./names";
import { OrderSwitch } from "./OrderSwitch";
import { isRanked, requestOf, useQuery } from "./query";
import "./search.css";

const AS_EXAMPLE = { label: "Drop a picture to find photos like it", onDrop: searchByPicture };

function Matches({ query, setQuery }: QueryProps) {
  const request = requestOf(query);
  const [notice, setNotice] = useState<string | undefined>(undefined);
  const results = useResults(request, async (paging) => {
    const reply: Page & { notice?: string } = await searchPages(request)(paging);
    setNotice(reply.notice);
    return reply;
  });
  const page = results.page.value;
  const { waiting = 0, failed = 0 } = status.value ?? {};
  const viewing = usePhotoId();
  // Newly indexed photos join the results, but not under the open viewer.
  useEffect(() => void (page && !viewing && results.refresh()), [indexVersion.value]);

  const advice = request.layout
    ? "Try fewer icons or broader ones, or change the size of a box."
    : "Try other words, or ask for less.";
  const ranked = isRanked(request);
  const many = ranked && request.order !== "date" ? "Best matches" : "Newest first";
  const found = page && (page.next ? many : count(page.results.length, "photo"));
  return (
    <>
      {notice && (
        <p class="notice">
          <Info size={20} /> {notice}
        </p>
      )}
      <div class="result-bar">
        <p class="result-count muted grow" role="status">
          {found}
          {found && waiting > 0 && ` · ${count(waiting, "photo")} not searchable yet`}
          {found && failed > 0 && ` · ${count(failed, "photo")} could not be indexed`}
        </p>
        {ranked && page?.results.length !== 0 && (
          <OrderSwitch order={query.order} onChange={(order) => setQuery({ ...query, order })} />
        )}
      </div>
      <ResultGrid
        results={results}
        scope={{ query: request }}
        empty={
          <EmptyState icon={SearchX} title="No photos match" text={advice}>
            {ranked && request.min_score !== 0 && (
              <button
                type="button"
                class="button"
                onClick={() => setQuery({ ...query, min_score: 0, order: undefined })}
              >
                Show the closest anyway
              </button>
            )}
          </EmptyState>
        }
      />
    </>
  );
}

function PlainHeading() {
  useTitle("Search");
  return <h1 class="visually-hidden">Search</h1>;
}

export default function SearchPage() {
  const state = useQuery();
  const { query, undo, redo } = state;
  const { order, similar, min_score, ...parts } = requestOf(query);
  const asking = Object.values(parts).some((value) => value !== undefined);
  const { names, notes } = useNames(query);
  // A search by words or examples gives the canvas's room to the photos, until a layout is wanted.
  const [keptOpen, keepOpen] = useState(false);
  const sketching = keptOpen || !asking || Boolean(query.layout?.length);
  const setQuery: typeof state.setQuery = (next, options) => {
    keepOpen(sketching);
    state.setQuery(next, options);
  };
  const setSketching = (open: boolean) => {
    keepOpen(open);
    if (!open) state.setQuery({ ...query, layout: undefined });
  };
  useDropTarget(AS_EXAMPLE);

  useShortcuts((event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)?.();
  });

  return (
    <div class={sketching ? "search-page sketching" : "search-page"}>
      {sketching ? (
        <div class="search-panel">
          <PageHeader title="Search by layout" />
          <LayoutEditor {...state} setQuery={setQuery} />
        </div>
      ) : (
        <PlainHeading />
      )}
      <section class="search-results" aria-label="Results">
        <Chips {...{ query, setQuery, names, sketching, setSketching }} />
        {names.some(isMissing) ? (
          <SomethingMissing {...{ names, notes, query, setQuery }} />
        ) : asking ? (
          <Matches query={query} setQuery={setQuery} />
        ) : (
          <EmptyState
            icon={LayoutDashboard}
            title="Sketch the photo you remember"
            text="Sky at the top, water below, someone on the left. Matching photos appear here as you drag."
          />
        )}
      </section>
    </div>
  );
}
