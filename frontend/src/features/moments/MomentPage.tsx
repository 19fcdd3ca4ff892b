import { useRoute } from "preact-iso";
import { api, data } from "../../api/client";
import type { Query } from "../../api/types";
import { navigate, useParam, withParam } from "../../app/address";
import { libraryVersion } from "../../app/status";
import { ResultGrid } from "../../photos/ResultGrid";
import { type FetchPage, useResults } from "../../photos/results";
import { Loaded, PageHeader } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { headingOf } from "./moment";

type Span = { start: string; end: string };

const summary = (query: Span) => data(api.GET("/api/v1/moments/summary", { params: { query } }));

function Photos({ span, all }: { span: Span; all: boolean }) {
  const everything: FetchPage = ({ cursor, limit }) =>
    data(
      api.GET("/api/v1/moments/photos", {
        params: { query: { ...span, limit, cursor: cursor ?? undefined } },
      }),
    );
  const highlights: FetchPage = async () => ({
    results: (await summary(span)).highlights.sort((a, b) => a.timeline_at.localeCompare(b.timeline_at)),
    next: null,
  });
  const days: Query = { taken_from: span.start.slice(0, 10), taken_to: span.end.slice(0, 10) };
  return <ResultGrid results={useResults(days, all ? everything : highlights)} empty={null} />;
}

export default function MomentPage() {
  const { start, end } = useRoute().params as Span;
  const all = useParam("show") === "all";
  const show = (what: string | null) => navigate(withParam("show", what), { replace: true });
  return (
    <Loaded state={useLoad(() => summary({ start, end }), [start, end, libraryVersion.value])}>
      {(moment) => (
        <>
          <PageHeader {...headingOf(moment)}>
            <div class="row">
              <button type="button" class="chip" aria-pressed={!all} onClick={() => show(null)}>
                Highlights
              </button>
              <button type="button" class="chip" aria-pressed={all} onClick={() => show("all")}>
                All photos
              </button>
            </div>
          </PageHeader>
          <Photos key={[start, end, all].join()} span={{ start, end }} all={all} />
        </>
      )}
    </Loaded>
  );
}
