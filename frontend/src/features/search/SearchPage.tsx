import { LayoutDashboard, SearchX } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Query } from "../../api/types";
import { extensions } from "../../app/extensions";
import { Slots } from "../../app/Slots";
import { status } from "../../app/status";
import { ResultGrid } from "../../photos/ResultGrid";
import { useResults } from "../../photos/results";
import { usePhotoId } from "../../photos/viewer/address";
import { count } from "../../ui/format";
import { EmptyState, PageHeader } from "../../ui/Page";
import { useShortcuts } from "../../ui/useListener";
import { LayoutEditor } from "./LayoutEditor";
import { requestOf, useQuery } from "./query";
import "./search.css";

function Matches({ request }: { request: Query }) {
  const results = useResults(request);
  const page = results.page.value;
  const { waiting = 0, failed = 0 } = status.value ?? {};
  const viewing = usePhotoId();
  // Newly indexed photos join the results, but not under the open viewer.
  useEffect(() => void (page && !viewing && results.refresh()), [waiting]);

  const advice = request.layout
    ? "Try fewer icons or broader ones, or change the size of a box."
    : "Try asking for less.";
  const found = page && (page.next ? "Best matches" : count(page.results.length, "photo"));
  return (
    <>
      <p class="result-count muted" role="status">
        {found}
        {found && waiting > 0 && ` · ${count(waiting, "photo")} not searchable yet`}
        {found && failed > 0 && ` · ${count(failed, "photo")} could not be indexed`}
      </p>
      <ResultGrid
        results={results}
        scope={{ query: request }}
        empty={<EmptyState icon={SearchX} title="No photos match" text={advice} />}
      />
    </>
  );
}

export default function SearchPage() {
  const state = useQuery();
  const { query, setQuery, undo, redo } = state;
  const request = requestOf(query);
  const asking = Object.entries(request).some(([key, value]) => key !== "order" && value !== undefined);

  useShortcuts((event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)?.();
  });

  return (
    <div class="search-page">
      <div class="search-panel">
        <PageHeader title="Search by layout" />
        <LayoutEditor {...state} />
      </div>
      <section class="search-results" aria-label="Results">
        <Slots of={extensions("aboveResults")} props={{ query, setQuery }} />
        {asking ? (
          <Matches request={request} />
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
