/** Sending files into an import: a few in one request, or one in resumable pieces. */

import type { DetailedError } from "tus-js-client";
import { ApiError, api, csrfHeaders, data } from "../../api/client";
import type { components } from "../../api/schema";
import { modifiedAt, pathOf } from "./files";

export type Outcome = components["schemas"]["Outcome"];
export type Unfinished = components["schemas"]["UnfinishedUpload"];
type Job = { importId: string; signal: AbortSignal; onProgress: (bytes: number) => void };

/** Below this, sending a file again costs less than the requests that resuming needs. */
const RESUMABLE_BYTES = 16 * 2 ** 20;
/** Small files share a request, which spares both browser and server much work. */
const BUNDLE_FILES = 8;
/** Under what common proxies allow for one request. */
const PIECE_BYTES = 32 * 2 ** 20;
/** Progress events trail the bytes, so Stop waits this long to see whether all have gone out. */
const PROGRESS_LAG_MS = 1000;
const LAST_ANSWER_MS = 30_000;
/** Ten minutes in all, counted afresh whenever bytes get through. */
const RETRY_MS = [0, 1000, 2000, ...Array<number>(120).fill(5000)];

export function sizeOf(files: File[]): number {
  return files.reduce((bytes, { size }) => bytes + size, 0);
}

export function fitOneRequest(files: File[]): boolean {
  const isSmall = files.length <= BUNDLE_FILES && sizeOf(files) <= RESUMABLE_BYTES;
  return isSmall && !files.some(({ name }) => /\.zip$/i.test(name));
}

/** Takes one file of any size, or several that fit one request. */
export async function sendFiles(files: File[], job: Job): Promise<Outcome[]> {
  return fitOneRequest(files) ? sendWhole(files, job) : [await sendInPieces(files[0] as File, job)];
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
      if (request.status) answer(new Response(request.responseText, { status: request.status }));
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

async function sendInPieces(file: File, { importId, signal, onProgress }: Job): Promise<Outcome> {
  const [{ Upload }, unfinished] = await Promise.all([import("tus-js-client"), unfinishedUploads()]);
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
        onShouldRetry: (error) => [0, 409, 502, 503, 504].includes(statusOf(error)),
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
    return await data(
      api.GET("/api/v1/uploads/{upload_id}", { params: { path: { upload_id: id }, header } }),
    );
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
  const message = ours ? JSON.parse(ours).detail : "The upload was cut off. It will go on where it stopped.";
  return new ApiError(message, statusOf(error));
}
