import { signal } from "@preact/signals";
import { ApiError, api, data, messageOf } from "../../api/client";
import type { Tile } from "../../api/types";
import type { UploadChoice } from "../../app/extensions";
import { libraryChanged, status, watchStatus } from "../../app/status";
import { count } from "../../ui/format";
import { attempt, toast } from "../../ui/toast";
import type { Report } from "../imports/report";
import { isJunk, isSidecar, pathOf } from "./files";
import { patiently, SERVER_AWAY } from "./patience";
import { fitOneRequest, type Outcome, sendFiles, sizeOf } from "./send";

/** Browsers open six connections to a host; thumbnails and searches need some too. */
const PARALLEL = 3;
const REFRESH_MS = 2000;
const REDRAW_MS = 500;

/** `choice` holds for the files that were handed over with it, as on an album's page. */
type Job = { file: File; choice?: UploadChoice };
/** `reported` ones are in the server's report too. */
type Failure = { name: string; message: string; retry?: Job; reported?: boolean };

const filesOf = (jobs: Job[]) => jobs.map(({ file }) => file);

/** A sidecar may say that its photo is locked, which the server must know when the photo arrives. */
function sidecarsFirst(jobs: Job[]): Job[] {
  return [...jobs].sort((a, b) => Number(isSidecar(b.file)) - Number(isSidecar(a.file)));
}

/** Everything handed over since the panel opened. It changes in place; `revision` tells of it. */
class Batch {
  readonly revision = signal(0);
  readonly choices: UploadChoice[] = [];
  failures: Failure[] = [];
  report?: Report;
  total = 0;
  handled = 0;
  bytes = 0;
  sentBytes = 0;
  workers = 0;
  /** How many waits there are for the server to unpack archives and attach sidecars. */
  finishing = 0;
  stopping = false;
  serverAway = false;
  hasFolders = false;
  foldersAsAlbums = false;
  private waiting: Job[] = [];
  private opening?: Promise<string>;
  private readonly tiles = new Map<string, Tile>();
  private readonly archives: Job[] = [];
  private readonly unapplied = new Map<UploadChoice, Map<string, Tile>>();
  private stopper = new AbortController();
  private sidecarsSent: Promise<unknown> = Promise.resolve();
  private bundling = true;
  private refreshedAt = 0;
  private redrawing?: number;

  constructor(readonly name: string) {}

  get busy(): boolean {
    return this.workers + this.finishing > 0;
  }

  /** Files that have not reached the server, and could. */
  get unsent(): number {
    return this.total - this.handled + this.failures.filter(({ retry }) => retry).length;
  }

  add(jobs: Job[]): void {
    this.stopping = false;
    this.waiting = this.waiting.concat(sidecarsFirst(jobs));
    this.total += jobs.length;
    this.bytes += sizeOf(filesOf(jobs));
    this.hasFolders ||= jobs.some(({ file }) => pathOf(file).includes("/"));
    while (this.workers < PARALLEL && this.waiting.length) void this.work();
    this.revision.value++;
  }

  stop(): void {
    this.waiting = [];
    this.stopper.abort();
    this.stopper = new AbortController();
    this.stopping = true;
    this.revision.value++;
  }

  retry(): void {
    const jobs = this.failures.flatMap(({ retry }) => retry ?? []);
    this.failures = this.failures.filter(({ retry }) => !retry);
    this.total -= jobs.length;
    this.handled -= jobs.length;
    this.add(jobs);
  }

  /** Applies a choice to the photos that have arrived, and to those that follow. */
  async choose(choice: UploadChoice): Promise<void> {
    this.choices.push(choice);
    this.unapplied.set(choice, new Map(this.tiles));
    this.revision.value++;
    if (!this.busy) await attempt(() => this.collectFromArchives());
    await this.publish();
    libraryChanged();
  }

  async makeAlbums(): Promise<void> {
    this.foldersAsAlbums = true;
    this.revision.value++;
    if (!this.workers) await this.finish();
  }

  /** Tells the server that no more files will come; the request outlives a closing tab. */
  async close(): Promise<void> {
    if (!this.report) return;
    const body = { albums: this.foldersAsAlbums, cut_off: this.unsent > 0 };
    const request = { params: this.params(), body, keepalive: true };
    this.report = await data(api.POST("/api/v1/imports/{import_id}/finish", request));
  }

  private showProgress(): void {
    this.redrawing ??= setTimeout(() => {
      this.redrawing = undefined;
      this.revision.value++;
    }, REDRAW_MS);
  }

  private patience() {
    const onAway = (away: boolean) => {
      this.serverAway = away;
      this.showProgress();
    };
    return { signal: this.stopper.signal, onAway };
  }

  private params() {
    return { path: { import_id: this.report?.id as string } };
  }

  private open(): Promise<string> {
    this.opening ??= data(api.POST("/api/v1/imports", { body: { name: this.name } })).then(
      (report) => {
        this.report = report;
        return report.id;
      },
      (error) => {
        this.opening = undefined;
        throw error;
      },
    );
    return this.opening;
  }

  private async work(): Promise<void> {
    this.workers++;
    while (this.waiting.length) {
      const jobs = this.nextJobs();
      const sending = this.send(jobs);
      if (filesOf(jobs).some(isSidecar)) this.sidecarsSent = Promise.all([this.sidecarsSent, sending]);
      await sending;
      this.showProgress();
      if (Date.now() - this.refreshedAt > REFRESH_MS) await this.publish();
    }
    this.workers--;
    if (!this.workers) await this.finish();
  }

  private async finish(): Promise<void> {
    this.finishing++;
    this.revision.value++;
    await attempt(() => (this.unsent ? this.close() : patiently(() => this.close(), this.patience())));
    while (this.report?.state === "working" && !this.workers) {
      await new Promise((resume) => setTimeout(resume, REFRESH_MS));
      await this.publish();
    }
    await attempt(() => this.collectFromArchives());
    await this.publish();
    libraryChanged();
    this.finishing--;
    this.revision.value++;
  }

  private nextJobs(): Job[] {
    // The last few files are better spread over the workers.
    const most = this.bundling ? this.waiting.length / PARALLEL : 1;
    let taken = 1;
    while (taken + 1 <= most && fitOneRequest(filesOf(this.waiting.slice(0, taken + 1)))) taken++;
    return this.waiting.splice(0, taken);
  }

  private async send(jobs: Job[]): Promise<void> {
    const files = filesOf(jobs);
    const patience = this.patience();
    let counted = 0;
    const onProgress = (bytes: number) => {
      this.sentBytes += bytes - counted;
      counted = bytes;
      this.showProgress();
    };
    try {
      if (!files.every(isSidecar)) await this.sidecarsSent;
      const importId = await patiently(() => this.open(), patience);
      const outcomes = await sendFiles(files, { ...patience, importId, onProgress });
      for (const [at, job] of jobs.entries()) this.note(job, outcomes[at] as Outcome);
    } catch (error) {
      if (patience.signal.aborted) return;
      const status = error instanceof ApiError ? error.status : 0;
      if ([401, ...SERVER_AWAY].includes(status)) {
        // The files that wait would fare no better.
        for (const job of jobs.concat(this.waiting.splice(0))) this.fail(job, error, true);
        return onProgress(sizeOf(files));
      }
      if (jobs.length > 1) {
        // One unreadable file, or a proxy's limit on a request, must not fail the others.
        this.bundling = false;
        this.waiting.unshift(...jobs);
        return onProgress(0);
      }
      this.fail(jobs[0] as Job, error, ![400, 413].includes(status));
    }
    onProgress(sizeOf(files));
  }

  private fail(job: Job, error: unknown, mayRetry: boolean): void {
    this.handled++;
    this.failures.push({
      name: pathOf(job.file),
      message: messageOf(error),
      retry: mayRetry ? job : undefined,
    });
  }

  private note(job: Job, { state, reason, photo }: Outcome): void {
    this.handled++;
    if (photo) this.arrived(photo, job.choice);
    if (state === "archive") this.archives.push(job);
    if (state === "failed") this.failures.push({ name: pathOf(job.file), message: reason, reported: true });
  }

  private arrived(tile: Tile, own?: UploadChoice): void {
    const choices = (this.tiles.has(tile.id) ? [] : this.choices).concat(own ?? []);
    this.tiles.set(tile.id, tile);
    for (const choice of choices) {
      this.unapplied.set(choice, (this.unapplied.get(choice) ?? new Map()).set(tile.id, tile));
    }
  }

  /** Only the server knows which photos an archive held. */
  private async collectFromArchives(): Promise<void> {
    const own = this.archives.find(({ choice }) => choice)?.choice;
    if (!this.archives.length || !(own || this.choices.length)) return;
    const tiles = await data(api.GET("/api/v1/imports/{import_id}/photos", { params: this.params() }));
    for (const tile of tiles) if (!this.tiles.has(tile.id)) this.arrived(tile, own);
  }

  private async publish(): Promise<void> {
    this.refreshedAt = Date.now();
    const due = [...this.unapplied];
    this.unapplied.clear();
    for (const [choice, tiles] of due) if (tiles.size) await attempt(() => choice.apply([...tiles.values()]));
    if (this.report) {
      const latest = data(api.GET("/api/v1/imports/{import_id}", { params: this.params() }));
      // A poll that fails is simply repeated.
      this.report = await latest.catch(() => this.report);
    }
    this.revision.value++;
    // While photos wait to be indexed, the status is watched closely and brings them into the grids.
    if (!status.value?.waiting) void watchStatus();
  }
}

export const batch = signal<Batch | null>(null);

function nameOf(files: File[]): string {
  const [first, ...others] = new Set(files.map((file) => pathOf(file).split("/")[0] as string));
  return (first as string).slice(0, 150) + (others.length ? ` and ${count(others.length, "other")}` : "");
}

export function upload(files: File[], choice?: UploadChoice): void {
  const wanted = files.filter((file) => !isJunk(file));
  if (!wanted.length) {
    toast("There were no photos to upload in that.");
    return;
  }
  // A finished batch gives way, unless it has failures that the user may not have seen.
  if (!batch.value?.busy && !batch.value?.failures.length) batch.value = new Batch(nameOf(wanted));
  batch.value?.add(wanted.map((file) => ({ file, choice })));
}
