import { CirclePause, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../../api/client";
import { count, formatBytes } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { attempt } from "../../ui/toast";
import { useLoad } from "../../ui/useLoad";
import { cutOff } from "./cutOff";
import { pickFiles } from "./files";
import { batch, upload } from "./queue";
import { unfinishedUploads } from "./send";

/** A page cannot open a file by itself, so after a reload the user has to hand it over again. */
export function UnfinishedUploads() {
  const [closed, setClosed] = useState(false);
  const uploading = batch.value !== null;
  const state = useLoad(async () => (uploading ? [] : unfinishedUploads()), [uploading]);
  const uploads = state.data ?? [];
  if (closed || uploading || cutOff.value || !uploads.length) return null;
  const discard = async () => {
    for (const { id } of uploads) {
      await attempt(() => api.DELETE("/api/v1/uploads/{upload_id}", { params: { path: { upload_id: id } } }));
    }
    state.reload();
  };
  return (
    <section class="upload-panel" aria-label="Unfinished uploads">
      <div class="upload-summary">
        <CirclePause />
        <div class="grow">
          <p class="upload-title">{count(uploads.length, "unfinished upload")}</p>
          <p class="muted small">Choose the same files again to go on where they stopped.</p>
        </div>
        <IconButton icon={X} label="Close" onClick={() => setClosed(true)} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the list scrolls, also by keyboard */}
      <ul class="upload-failures" tabIndex={0} aria-label="Files">
        {uploads.map(({ id, path, offset, size }) => (
          <li key={id}>
            <strong>{path}</strong>
            <span class="muted">{`${formatBytes(offset)} of ${formatBytes(size)}`}</span>
          </li>
        ))}
      </ul>
      <div class="row">
        <button type="button" class="chip" onClick={() => pickFiles(upload)}>
          Choose again
        </button>
        <button type="button" class="chip" onClick={discard}>
          Discard
        </button>
      </div>
    </section>
  );
}
