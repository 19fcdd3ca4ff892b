import { CirclePause, CloudDownload, CloudOff } from "lucide-preact";
import { useRef } from "preact/hooks";
import { status } from "../../app/status";
import { count } from "../../ui/format";

/** Says why photos are not becoming searchable, when they are not. */
export function ModelNotice() {
  if (!status.value) return null;
  const { model, waiting, worker_running: working } = status.value;
  if (model.state === "unavailable") {
    return (
      <div class="notice" role="status">
        <CloudOff size={20} />
        <p>
          <strong>Search is waiting for its model.</strong> {model.message}
        </p>
      </div>
    );
  }
  if (waiting > 0 && !working) {
    return (
      <div class="notice" role="status">
        <CirclePause size={20} />
        <p>
          <strong>Indexing is paused, because no worker is running.</strong> Restart Tessera or its worker,
          and {count(waiting, "photo")} will become searchable.
        </p>
      </div>
    );
  }
  if (model.state === "ready") return null;
  const downloading = model.state === "downloading" && model.total > 0;
  return (
    <div class="notice model-notice">
      <CloudDownload size={20} />
      <div class="grow">
        <p>
          <strong>
            {downloading
              ? `Downloading the search model: ${Math.floor((100 * model.done) / model.total)}%.`
              : "Preparing the search model."}
          </strong>{" "}
          This happens once. You can upload and browse meanwhile.
        </p>
        {downloading && <progress aria-label="Model download" value={model.done} max={model.total} />}
      </div>
    </div>
  );
}

export function IndexingProgress() {
  const waiting = status.value?.waiting ?? 0;
  // Progress counts from the longest that the queue has been since it was last empty.
  const longest = useRef(0);
  longest.current = waiting && Math.max(longest.current, waiting);
  if (!waiting) return null;
  return (
    <a class="indexing" href="/queue" title={`${count(waiting, "photo")} not searchable yet`}>
      <span class="wide-only">Indexing · {waiting.toLocaleString()} left</span>
      <progress aria-label="Indexing" value={longest.current - waiting} max={longest.current} />
    </a>
  );
}
