import type { components } from "../../api/schema";
import { count } from "../../ui/format";

export type Report = components["schemas"]["Import"];
export type Counts = Pick<Report, "added" | "already_there" | "skipped" | "failed"> &
  Partial<Pick<Report, "restored" | "hidden" | "trashed" | "held">>;

export function summary(counts: Counts): string {
  const { added, skipped, failed, restored = 0, hidden, trashed, held } = counts;
  const already_there = counts.already_there - restored;
  return [
    `${added.toLocaleString()} added`,
    already_there && `${already_there.toLocaleString()} already there`,
    restored && `${restored.toLocaleString()} back from the trash`,
    hidden && `${hidden.toLocaleString()} hidden`,
    trashed && `${trashed.toLocaleString()} put in the trash`,
    held && `${held.toLocaleString()} seen only by you`,
    skipped && `${skipped.toLocaleString()} skipped`,
    failed && `${failed.toLocaleString()} failed`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Whether the report explains anything that the timeline does not show. */
export function needsExplaining({ failed, skipped, hidden, trashed, held }: Counts): boolean {
  return [failed, skipped, hidden, trashed, held].some(Boolean);
}

export function activity(report: Report): string {
  if (report.state === "open") return "Receiving files";
  return report.files_left ? `Unpacking: ${count(report.files_left, "file")} to go` : "Finishing the import";
}

export function isUnderWay(report: Report): boolean {
  return report.state === "open" || report.state === "working";
}

/** The part that is done, or undefined while the server cannot tell. */
export function share(report: Report): number | undefined {
  const done = report.added + report.already_there + report.skipped + report.failed;
  return report.files_left ? done / (done + report.files_left) : undefined;
}
