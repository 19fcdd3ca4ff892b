import { Check, CircleAlert, CircleCheck, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { extensions, type UploadOption } from "../../app/extensions";
import { count } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { attempt } from "../../ui/toast";
import { useListener } from "../../ui/useListener";
import { batch } from "./queue";

const FAILURES_AT_FIRST = 50;

export function UploadPanel() {
  const [allFailures, setAllFailures] = useState(false);
  useListener("beforeunload", (event) => batch.value?.workers && event.preventDefault());
  const current = batch.value;
  if (!current?.revision.value) return null;

  const { total, added, duplicates, failures } = current;
  const running = current.workers > 0;
  const done = added + duplicates + failures.length;
  const outcome = [
    `${added.toLocaleString()} added`,
    duplicates && `${duplicates.toLocaleString()} already there`,
    failures.length && `${failures.length.toLocaleString()} failed`,
    !running && done < total && `${(total - done).toLocaleString()} not sent`,
  ];
  const ask = async (option: UploadOption) => {
    const choice = await attempt(option.ask);
    if (choice) await current.choose(choice);
  };
  const close = () => {
    batch.value = null;
  };
  const finished = done < total ? "Upload stopped" : "Upload finished";
  const options = running || added + duplicates > 0 ? extensions("uploadOptions") : [];

  return (
    <section class="upload-panel" aria-label="Upload">
      <div class="upload-summary">
        {running ? (
          <span class="spinner" />
        ) : failures.length ? (
          <CircleAlert class="failed" />
        ) : (
          <CircleCheck class="succeeded" />
        )}
        <div class="grow">
          <p class="upload-title" role="status">
            {running ? `Uploading ${count(total, "file")}` : finished}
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
        {options.map((option) => (
          <button key={option.label} type="button" class="chip" onClick={() => ask(option)}>
            <option.icon size={16} /> {option.label}
          </button>
        ))}
      </div>
    </section>
  );
}
