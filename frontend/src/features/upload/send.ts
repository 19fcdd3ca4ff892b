/** Sending files into an import: a few in one request, or one in resumable pieces. */

import type { DetailedError } from "tus-js-client";
import { ApiError, api, apiEvents, csrfHeaders, data } from "../../api/client";
import type { components } from "../../api/schema";
import { modifiedAt, pathOf } from "./files";
import { type Patience, patiently, RETRY_MS, SERVER_AWAY } from "./patience";

export type Outcome = components["schemas"]["Outcome"];
export type Unfinished = components["schemas"]["UnfinishedUpload"];
type Job = Patience & { importId: string; onProgress: (bytes: number) => void };

/** Below this, sending a file again costs less than the requests that resuming needs. */
const RESUMABLE_BYTES = 16 * 2 ** 20;
/** Small files share a request, which spares both browser and server much work. */
const BUNDLE_FILES = 8;
/** Under what common proxies allow for one request. */
const PIECE_BYTES = 32 * 2 ** 20;
/** Progress events trail the bytes, so Stop waits this long to see whether all have gone out. */
const PROGRESS_LAG_MS = 1000;
const LAST_ANSWER_MS = 30_000;
/** No answer, a pause that was too long, and another offset. */
const WORTH_RESUMING = [0, 408, 409, ...SERVER_AWAY];
const CUT_OFF = "The upload was cut off. It will go on where it stopped.";
const REFUSED_BY_PROXY =
  "The proxy in front of Tessera refuses uploads of this size. Ask the administrator to raise its limit.";

export function sizeOf(files: File[]): number {
  return files.reduce((bytes, { size }) => bytes + size, 0);
}

export function fitOneRequest(files: File[]): boolean {
  const isSmall = files.length <= BUNDLE_FILES && sizeOf(files) <= RESUMABLE_BYTES;
  return isSmall && !files.some(({ name }) => /\.zip$/i.test(name));
}

/** Takes one file of any size, or several that fit one request. */
export async function sendFiles(files: File[], job: Job): Promise<Outcome[]> {
  if (fitOneRequest(files)) return patiently(() => sendWhole(files, job), job);
  return [await sendInPieces(files[0] as File, job)];
}

function sendWhole(files: File[], job: Job): Promise<Outcome[]> {
  const form = new FormData();
  for (const file of files) {
    form.append("path", pathOf(file));
    form.append("modified", modifiedAt(file));
    form.append("file", file, file.name);
  }
  const params = { path: { import_id: job.importId } };
  const fetch = (request: Request) => postForm(request, form, sizeOf(files), job);
  return data(api.POST("/api/v1/imports/{import_id}/bundles", { params, body: undefined as never, fetch }));
}

/** Unlike `fetch`, this tells how much has gone out, and costs Chromium less CPU. */
function postForm({ url, headers }: Request, form: FormData, size: number, job: Job): Promise<Response> {
  const { signal, onProgress } = job;
  signal.throwIfAborted();
  const request = new XMLHttpRequest();
  let sent = 0;
  // The server takes in what has gone out whole, so its answer is worth a wait.
  const abort = () => {
    setTimeout(() => sent < size && request.abort(), PROGRESS_LAG_MS);
    setTimeout(() => request.abort(), LAST_ANSWER_MS);
  };
  signal.addEventListener("abort", abort);
  return new Promise((answer, fail) => {
    request.open("POST", url);
    for (const [name, value] of headers) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded }) => {
      sent = Math.min(loaded, size);
      onProgress(sent);
    };
    request.onloadend = () => {
      signal.removeEventListener("abort", abort);
      const { status } = request;
      const byProxy = status === 413 && request.getResponseHeader("Content-Type") !== "application/json";
      const body = byProxy ? JSON.stringify({ detail: REFUSED_BY_PROXY }) : request.responseText;
      if (status) answer(new Response(body, { status }));
      else fail(new Error("No answer"));
    };
    request.send(form);
  });
}

export function unfinishedUploads(): Promise<Unfinished[]> {
  return data(api.GET("/api/v1/uploads"));
}

/** Two files that look alike must not write into one upload. */
const inUse = new Set<string>();

function isUploadOf(file: File, upload: Unfinished): boolean {
  const alike = upload.size === file.size && upload.modified === modifiedAt(file);
  // A file that came with its folder may be chosen again on its own.
  return alike && `/${upload.path}`.endsWith(`/${pathOf(file)}`);
}

async function sendInPieces(file: File, job: Job): Promise<Outcome> {
  const { importId, signal, onProgress, onAway } = job;
  const unfinished = await patiently(unfinishedUploads, job);
  const { Upload } = await import("tus-js-client");
  signal.throwIfAborted();
  let id = unfinished.find((upload) => !inUse.has(upload.id) && isUploadOf(file, upload))?.id ?? "";
  inUse.add(id);
  const header = { "Tessera-Import": importId };
  try {
    await new Promise((onSuccess, fail) => {
      const upload = new Upload(file, {
        endpoint: "/api/v1/uploads",
        uploadUrl: id ? `/api/v1/uploads/${id}` : null,
        metadata: { filename: pathOf(file), modified: modifiedAt(file) },
        headers: { ...csrfHeaders(), ...header },
        chunkSize: PIECE_BYTES,
        retryDelays: RETRY_MS,
        // The server knows what is unfinished, for each user and on any device.
        storeFingerprintForResuming: false,
        onUploadUrlAvailable: () => {
          id = upload.url?.split("/").pop() ?? "";
          inUse.add(id);
        },
        onAfterResponse: (request, response) => {
          const status = response.getStatus();
          onAway(SERVER_AWAY.includes(status));
          if (status === 401) apiEvents.dispatchEvent(new Event("unauthorized"));
          // The client would take any refused HEAD for a lost upload, and begin at the first byte.
          if (request.getMethod() === "HEAD" && status >= 400 && ![401, 404].includes(status)) {
            throw new Error("The offset is not known yet");
          }
        },
        onShouldRetry: (error) => WORTH_RESUMING.includes(statusOf(error)),
        onProgress,
        onSuccess,
        onError: (error) => fail(explained(error as DetailedError)),
      });
      signal.addEventListener("abort", () => {
        if (inUse.has(id)) upload.abort(true).catch(() => {});
        fail(signal.reason);
      });
      upload.start();
    });
    const params = { path: { upload_id: id }, header };
    return await patiently(() => data(api.GET("/api/v1/uploads/{upload_id}", { params })), job);
  } finally {
    if (id) inUse.delete(id);
  }
}

function statusOf(error: DetailedError): number {
  return error.originalResponse?.getStatus() ?? 0;
}

function explained(error: DetailedError): ApiError {
  const reply = error.originalResponse;
  const ours = reply?.getHeader("Content-Type") === "application/json" && reply.getBody();
  const status = statusOf(error);
  return new ApiError(ours ? JSON.parse(ours).detail : status === 413 ? REFUSED_BY_PROXY : CUT_OFF, status);
}
