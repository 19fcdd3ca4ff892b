import { useEffect, useMemo } from "preact/hooks";
import { useRoute } from "preact-iso";
import { api, data } from "../../api/client";
import { navigate, useParam, withParam } from "../../app/address";
import { libraryVersion } from "../../app/status";
import { ResultGrid } from "../../photos/ResultGrid";
import { type FetchPage, Results } from "../../photos/results";
import { Loaded, PageHeader } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { Switch } from "../search/OrderSwitch";
import { headingOf, type Moment } from "./moment";

type Span = { start: string; end: string };

const summary = (query: Span) => data(api.GET("/api/v1/moments/summary", { params: { query } }));

function Photos({ span, moment, all }: { span: Span; moment: Moment; all: boolean }) {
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

export default function MomentPage() {
  const { start, end } = useRoute().params as Span;
  const all = useParam("show") === "all";
  const show = (what: string | null) => navigate(withParam("show", what), { replace: true });
  return (
    <Loaded state={useLoad(() => summary({ start, end }), [start, end, libraryVersion.value])}>
      {(moment) => (
        <>
          <PageHeader {...headingOf(moment)}>
            <Switch<"all">
              label="Show"
              options={["Highlights", ["all", "All photos"]]}
              value={all && "all"}
              onChange={(what) => show(what ?? null)}
            />
          </PageHeader>
          <Photos key={[start, end, all].join()} span={{ start, end }} moment={moment} all={all} />
        </>
      )}
    </Loaded>
  );
}
