import { signal } from "@preact/signals";
import { ApiError, messageOf } from "../../api/client";
import type { Tile } from "../../api/types";
import { extensions, type UploadChoice, type Uploader } from "../../app/extensions";
import { libraryChanged } from "../../app/status";
import { attempt, toast } from "../../ui/toast";
import { isJunk, modifiedAt } from "./files";

/** Browsers open six connections to a host; thumbnails and searches need some too. */
const PARALLEL = 3;
const REFRESH_MS = 2000;

/** `choice` holds for the files that were handed over with it, as on an album's page. */
type Job = { file: File; choice?: UploadChoice };
type Failure = { name: string; message: string; retry?: Job };

/** Everything handed over since the panel opened. It changes in place; `revision` tells of it. */
class Batch {
  readonly revision = signal(0);
  readonly choices: UploadChoice[] = [];
  failures: Failure[] = [];
  total = 0;
  added = 0;
  duplicates = 0;
  bytes = 0;
  sentBytes = 0;
  workers = 0;
  private waiting: Job[] = [];
  private readonly tiles: Tile[] = [];
  private readonly unapplied = new Map<UploadChoice, Tile[]>();
  private stopper = new AbortController();
  private refreshedAt = 0;

  add(jobs: Job[]): void {
    this.waiting = this.waiting.concat(jobs);
    this.total += jobs.length;
    for (const { file } of jobs) this.bytes += file.size;
    while (this.workers < PARALLEL && this.waiting.length) void this.work();
    this.revision.value++;
  }

  stop(): void {
    this.waiting = [];
    this.stopper.abort();
    this.stopper = new AbortController();
  }

  retry(): void {
    const jobs = this.failures.flatMap(({ retry }) => retry ?? []);
    this.failures = this.failures.filter(({ retry }) => !retry);
    this.total -= jobs.length;
    this.add(jobs);
  }

  /** Applies a choice to the photos that have arrived, and to those that follow. */
  async choose(choice: UploadChoice): Promise<void> {
    this.choices.push(choice);
    this.unapplied.set(choice, [...this.tiles]);
    this.revision.value++;
    await this.publish();
  }

  private async work(): Promise<void> {
    this.workers++;
    for (let job = this.waiting.shift(); job; job = this.waiting.shift()) {
      await this.send(job);
      this.revision.value++;
      if (Date.now() - this.refreshedAt > REFRESH_MS) await this.publish();
    }
    this.workers--;
    if (!this.workers) await this.publish();
    this.revision.value++;
  }

  private async send(job: Job): Promise<void> {
    const { file } = job;
    const { signal } = this.stopper;
    let counted = 0;
    const onProgress = (bytes: number) => {
      this.sentBytes += bytes - counted;
      counted = bytes;
      this.revision.value++;
    };
    try {
      const uploader = extensions("uploaders").find(({ accepts }) => accepts(file)) as Uploader;
      const { tile, duplicate } = await uploader.send(file, {
        modified: modifiedAt(file),
        signal,
        onProgress,
      });
      if (duplicate) this.duplicates++;
      else this.added++;
      if (tile) this.arrived(tile, job);
    } catch (error) {
      const refused = error instanceof ApiError && [400, 413].includes(error.status);
      if (!signal.aborted) {
        this.failures.push({ name: file.name, message: messageOf(error), retry: refused ? undefined : job });
      }
    }
    onProgress(file.size);
  }

  private arrived(tile: Tile, job: Job): void {
    this.tiles.push(tile);
    for (const choice of this.choices.concat(job.choice ?? [])) {
      this.unapplied.set(choice, [...(this.unapplied.get(choice) ?? []), tile]);
    }
  }

  private async publish(): Promise<void> {
    this.refreshedAt = Date.now();
    const due = [...this.unapplied];
    this.unapplied.clear();
    for (const [choice, tiles] of due) if (tiles.length) await attempt(() => choice.apply(tiles));
    libraryChanged();
  }
}

export const batch = signal<Batch | null>(null);

export function upload(files: File[], choice?: UploadChoice): void {
  const jobs = files.filter((file) => !isJunk(file)).map((file) => ({ file, choice }));
  if (!jobs.length) {
    toast("There were no photos to upload in that.");
    return;
  }
  // A finished batch gives way, unless it has failures that the user may not have seen.
  if (!batch.value?.workers && !batch.value?.failures.length) batch.value = new Batch();
  batch.value?.add(jobs);
}
