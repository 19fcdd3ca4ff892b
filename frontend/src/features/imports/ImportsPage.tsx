import { CircleAlert, CircleCheck, FileArchive, FolderUp } from "lucide-preact";
import { api, data } from "../../api/client";
import { libraryVersion } from "../../app/status";
import { formatInstant } from "../../ui/format";
import { Loaded, PageHeader } from "../../ui/Page";
import { useLoad, useReloadWhile } from "../../ui/useLoad";
import { pickFiles } from "../upload/files";
import { upload } from "../upload/queue";
import { HeldNotice } from "./Held";
import { activity, isUnderWay, type Report, summary } from "./report";
import "./imports.css";

function Row({ report }: { report: Report }) {
  const troubled = report.failed > 0 || !!report.error;
  const Icon = troubled ? CircleAlert : CircleCheck;
  return (
    <a class="import-row" href={`/imports/${report.id}`}>
      {isUnderWay(report) ? <span class="spinner" /> : <Icon class={troubled ? "failed" : "succeeded"} />}
      <span class="grow">
        <strong>{report.name}</strong>
        <span class="muted small">
          {isUnderWay(report) ? activity(report) : report.error || formatInstant(report.started_at)} ·{" "}
          {summary(report)}
        </span>
      </span>
    </a>
  );
}

export default function ImportsPage() {
  const imports = useLoad(() => data(api.GET("/api/v1/imports")), [libraryVersion.value]);
  useReloadWhile(!!imports.data?.some(isUnderWay), imports);
  return (
    <div class="imports">
      <PageHeader title="Imports" />
      <HeldNotice ended={imports.data?.filter(isUnderWay).length} />
      <div class="import-ways">
        <section class="card stack">
          <h2>From Google Photos</h2>
          <p class="muted">
            Ask Google Takeout for your photos as .zip files, and choose all the parts here. Albums, captions,
            people, dates, places and favourites come along.
          </p>
          <button type="button" class="button primary" onClick={() => pickFiles(upload)}>
            <FileArchive size={20} /> Choose zip files
          </button>
        </section>
        <section class="card stack">
          <h2>From a folder</h2>
          <p class="muted">
            Everything in it is uploaded, with its sidecar files. What is here already is not added twice, and
            folders can become albums.
          </p>
          <button type="button" class="button" onClick={() => pickFiles(upload, { folder: true })}>
            <FolderUp size={20} /> Choose a folder
          </button>
        </section>
      </div>
      <Loaded state={imports}>
        {(reports) =>
          reports.length > 0 && (
            <section>
              <h2>Latest imports</h2>
              {reports.map((report) => (
                <Row key={report.id} report={report} />
              ))}
            </section>
          )
        }
      </Loaded>
    </div>
  );
}
