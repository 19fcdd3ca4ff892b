import { CalendarX } from "lucide-preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { useRoute } from "preact-iso";
import { api, data, unlessGone } from "../../api/client";
import { navigate, useParam, withParam } from "../../app/address";
import { libraryVersion } from "../../app/status";
import { ResultGrid } from "../../photos/ResultGrid";
import { type FetchPage, Results } from "../../photos/results";
import { EmptyState, Loaded, PageHeader } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { Switch } from "../search/OrderSwitch";
import { headingOf, type Moment, momentAddress, type Span } from "./moment";

function Photos({ moment, all }: { moment: Moment; all: boolean }) {
  const span = { start: moment.start, end: moment.end };
  const everything: FetchPage = ({ cursor, limit }) =>
    data(
      api.GET("/api/v1/moments/photos", {
        params: { query: { ...span, limit, cursor: cursor ?? undefined } },
      }),
    );
  const highlights: FetchPage = async () => ({
    results: moment.highlights.toSorted((a, b) => a.timeline_at.localeCompare(b.timeline_at)),
    next: null,
  });
  const results = useMemo(() => new Results(), []);
  useEffect(() => results.show("photos", all ? everything : highlights), [moment]);
  return <ResultGrid results={results} empty={null} />;
}

/** A moment is only a span of time, so its page follows the photos that it had when it was opened. */
function useMoment(span: Span) {
  const opened = useRef({ address: "", follow: [] as string[] });
  const load = async () => {
    const isNew = opened.current.address !== momentAddress(span);
    const query = { ...span, follow: isNew ? [] : opened.current.follow };
    const moment = await unlessGone(data(api.GET("/api/v1/moments/summary", { params: { query } })));
    const follow =
      isNew && moment ? [...moment.ends, ...moment.highlights.map(({ id }) => id)] : query.follow;
    const hasMoved = moment && !isNew && (moment.start < span.start || moment.end > span.end);
    opened.current = { address: momentAddress(hasMoved ? moment : span), follow };
    if (hasMoved && decodeURIComponent(location.pathname) === momentAddress(span))
      navigate(opened.current.address + location.search, { replace: true });
    return moment;
  };
  return useLoad(load, [span.start, span.end, libraryVersion.value]);
}

export default function MomentPage() {
  const { start, end } = useRoute().params as Span;
  const all = useParam("show") === "all";
  const show = (what: string | null) => navigate(withParam("show", what), { replace: true });
  return (
    <Loaded state={useMoment({ start, end })}>
      {(moment) =>
        moment ? (
          <>
            <PageHeader {...headingOf(moment)}>
              <Switch<"all">
                label="Show"
                options={["Highlights", ["all", "All photos"]]}
                value={all && "all"}
                onChange={(what) => show(what ?? null)}
              />
            </PageHeader>
            <Photos key={String(all)} moment={moment} all={all} />
          </>
        ) : (
          <EmptyState
            icon={CalendarX}
            title="This moment has no photos now"
            text="They were given other dates, hidden or deleted, or are no longer shared with you."
          >
            <a class="button" href="/moments">
              Show all moments
            </a>
          </EmptyState>
        )
      }
    </Loaded>
  );
}
