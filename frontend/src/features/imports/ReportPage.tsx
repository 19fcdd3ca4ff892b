import { useState } from "preact/hooks";
import { useRoute } from "preact-iso";
import { api, data } from "../../api/client";
import { libraryVersion } from "../../app/status";
import { formatInstant } from "../../ui/format";
import { ErrorNotice, Loaded, PageHeader } from "../../ui/Page";
import { attempt } from "../../ui/toast";
import { useLoad, useReloadWhile } from "../../ui/useLoad";
import { HeldNotice } from "./Held";
import { activity, isUnderWay, type Report, share } from "./report";
import "./imports.css";

const PAGE = 200;
const LISTS = {
  failed: "Failed",
  held: "Seen only by you",
  put_away: "Hidden or put in the trash",
  restored: "Back from the trash",
  skipped: "Skipped",
};
type List = keyof typeof LISTS;

const lengthOf = (report: Report, list: List) =>
  list === "put_away" ? report.hidden + report.trashed : report[list];

function cards(report: Report): [title: string, amount: number][] {
  const back: [string, number][] = report.restored ? [[LISTS.restored, report.restored]] : [];
  return [
    ["Added", report.added],
    ["Already there", report.already_there - report.restored],
    ...back,
    [LISTS.skipped, report.skipped],
    [LISTS.failed, report.failed],
  ];
}

type ProblemsProps = { report: Report; state: List; after?: number };

/** One page of files, and on request the next. */
function Problems({ report, state, after = 0 }: ProblemsProps) {
  const [more, setMore] = useState(false);
  const params = { path: { import_id: report.id }, query: { state, after } };
  const problems = useLoad(
    () => data(api.GET("/api/v1/imports/{import_id}/problems", { params })),
    [report.id, lengthOf(report, state)],
  );
  return (
    <Loaded state={problems}>
      {(files) => (
        <>
          <ul class="import-problems">
            {files.map((file) => (
              <li key={file.id}>
                <strong>{file.path}</strong> <span class="muted">{file.reason}</span>
              </li>
            ))}
          </ul>
          {more && <Problems report={report} state={state} after={files.at(-1)?.id} />}
          {!more && files.length === PAGE && (
            <button type="button" class="chip" onClick={() => setMore(true)}>
              Show more
            </button>
          )}
        </>
      )}
    </Loaded>
  );
}

export default function ReportPage() {
  const params = { path: { import_id: useRoute().params.id as string } };
  const state = useLoad(
    () => data(api.GET("/api/v1/imports/{import_id}", { params })),
    [params.path.import_id, libraryVersion.value],
  );
  useReloadWhile(!!state.data && isUnderWay(state.data), state);
  const retry = () =>
    attempt(() => api.POST("/api/v1/imports/{import_id}/finish", { params, body: {} })).then(state.reload);
  return (
    <Loaded state={state}>
      {(report) => (
        <div class="imports">
          <PageHeader title={report.name} detail={`Import of ${formatInstant(report.started_at)}`} />
          {report.error && (
            <ErrorNotice message={report.error} retry={report.state === "stopped" ? retry : undefined} />
          )}
          {isUnderWay(report) && (
            <div class="stack">
              <p role="status">{activity(report)}</p>
              <progress aria-label="Imported" value={share(report)} />
            </div>
          )}
          {report.held > 0 && <HeldNotice ended={report.state} />}
          <dl class="import-counts">
            {cards(report).map(([title, amount]) => (
              <div key={title} class="card">
                <dt class="muted">{title}</dt>
                <dd>{amount.toLocaleString()}</dd>
              </div>
            ))}
          </dl>
          {(Object.keys(LISTS) as List[]).map(
            (kind) =>
              lengthOf(report, kind) > 0 && (
                <section key={kind}>
                  <h2>{LISTS[kind]}</h2>
                  <Problems report={report} state={kind} />
                </section>
              ),
          )}
        </div>
      )}
    </Loaded>
  );
}
