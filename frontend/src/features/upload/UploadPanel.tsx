import { Check, CircleAlert, CircleCheck, CloudUpload, FolderInput, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { extensions, type UploadOption } from "../../app/extensions";
import { count } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { attempt } from "../../ui/toast";
import { useListener } from "../../ui/useListener";
import { activity, needsExplaining, share, summary } from "../imports/report";
import { batch } from "./queue";

const FAILURES_AT_FIRST = 50;

export function UploadPanel() {
  const [allFailures, setAllFailures] = useState(false);
  useListener("online", () => batch.value?.failures.some(({ retry }) => retry) && batch.value.retry());
  const current = batch.value;
  if (!current?.revision.value) return null;

  const { total, handled: done, failures, report, busy } = current;
  const running = current.workers > 0;
  const counts = report ?? { added: 0, already_there: 0, skipped: 0, failed: 0 };
  const failed = counts.failed + failures.filter(({ reported }) => !reported).length;
  const outcome = [
    summary({ ...counts, failed }),
    !running && done < total && `${(total - done).toLocaleString()} not sent`,
  ];
  const ask = async (option: UploadOption) => {
    const choice = await attempt(option.ask);
    if (choice) await current.choose(choice);
  };
  const close = () => {
    batch.value = null;
  };
  const sending = current.stopping ? "Stopping the upload" : `Uploading ${count(total, "file")}`;
  const finished = done < total || report?.error ? "Upload stopped" : "Upload finished";
  const hasPhotos = busy || counts.added + counts.already_there > 0;
  const options = hasPhotos ? extensions("uploadOptions") : [];

  return (
    <section class="upload-panel" aria-label="Upload">
      <div class="upload-summary">
        {busy ? (
          // No spinner: for hours on end it would take a tenth of a core from a server on this computer.
          <CloudUpload class="muted" />
        ) : failed || report?.error ? (
          <CircleAlert class="failed" />
        ) : (
          <CircleCheck class="succeeded" />
        )}
        <div class="grow">
          <p class="upload-title" role="status">
            {running ? sending : busy && report ? activity(report) : finished}
          </p>
          <p class="muted small">{outcome.filter(Boolean).join(" · ")}</p>
        </div>
        {running ? (
          <button type="button" class="chip" onClick={() => current.stop()}>
            Stop
          </button>
        ) : (
          <IconButton icon={X} label="Close" onClick={close} />
        )}
      </div>
      {running && <progress aria-label="Uploaded" value={current.sentBytes} max={current.bytes || 1} />}
      {busy && current.serverAway && (
        <p class="muted small">The server is not answering. The upload goes on when it is back.</p>
      )}
      {busy && !running && report && <progress aria-label="Imported" value={share(report)} />}
      {!running && report?.state === "working" && (
        <p class="muted small">This goes on if you close the page.</p>
      )}
      {report?.error && !current.unsent && !running && <p class="small failed">{report.error}</p>}
      {failures.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the list scrolls, also by keyboard
        <ul class="upload-failures" tabIndex={0} aria-label="Files that failed">
          {failures.slice(0, allFailures ? undefined : FAILURES_AT_FIRST).map((failure) => (
            <li key={failure}>
              <strong>{failure.name}</strong> <span class="muted">{failure.message}</span>
            </li>
          ))}
        </ul>
      )}
      {current.choices.map((choice) => (
        <p key={choice} class="row small">
          <Check size={16} class="succeeded" /> {choice.summary}
        </p>
      ))}
      {current.foldersAsAlbums && (
        <p class="row small">
          <Check size={16} class="succeeded" /> Each folder becomes an album
        </p>
      )}
      <div class="row">
        {!allFailures && failures.length > FAILURES_AT_FIRST && (
          <button type="button" class="chip" onClick={() => setAllFailures(true)}>
            Show all failures
          </button>
        )}
        {failures.some(({ retry }) => retry) && (
          <button type="button" class="chip" onClick={() => current.retry()}>
            Try again
          </button>
        )}
        {report && !running && needsExplaining(report) && (
          <a class="chip" href={`/imports/${report.id}`} onClick={close}>
            See the report
          </a>
        )}
        {hasPhotos && current.hasFolders && !current.foldersAsAlbums && (
          <button type="button" class="chip" onClick={() => current.makeAlbums()}>
            <FolderInput size={16} /> Make albums of the folders
          </button>
        )}
        {options.map((option) => (
          <button key={option.label} type="button" class="chip" onClick={() => ask(option)}>
            <option.icon size={16} /> {option.label}
          </button>
        ))}
      </div>
    </section>
  );
}
