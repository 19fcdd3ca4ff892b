import { Check } from "lucide-preact";
import { formatDate, formatDay, formatMonth } from "../../ui/format";
import { between, type DayLabel, dayOf, LABEL_HEIGHT, type Metrics } from "../justify";
import type { Selection } from "../selection";
import { Tiles } from "../Tiles";
import type { Section } from "./sections";
import { isComplete, type TimelineStore } from "./store";

type Shared = { section: Section; store: TimelineStore; selection: Selection };

function Day({ day, left, width, top, section, store, selection }: Shared & DayLabel & { top: number }) {
  const selected =
    selection.active.value &&
    Boolean(section.page?.results.every((tile) => dayOf(tile) !== day || selection.has(tile)));
  return (
    <button
      type="button"
      class="day tick"
      style={{ left, top: top - LABEL_HEIGHT + 4, maxWidth: width + 8 }}
      aria-label={`${formatDay(day)}: select all of ${formatDate(day)}`}
      aria-pressed={selected}
      onClick={async () => selection.set(await store.day(day), !selected)}
    >
      {formatDay(day)}
      <Check size={12} strokeWidth={3} />
    </button>
  );
}

/** The part of one month that lies between `from` and `to`. */
export function MonthSection({
  from,
  to,
  metrics,
  ...shared
}: Shared & { from: number; to: number; metrics: Metrics }) {
  const { section, selection } = shared;
  const rows = between(section.rows, from - section.top, to - section.top);
  const pitch = metrics.rowHeight + metrics.gap;
  const unloaded = section.loadedHeight + (section.page ? metrics.gap : LABEL_HEIGHT);
  const blankTop = unloaded + Math.max(Math.floor((from - section.top - unloaded) / pitch), 0) * pitch;
  const blankHeight = Math.min(section.height - LABEL_HEIGHT, to - section.top) - blankTop;
  return (
    <div class="month" style={{ top: section.top }}>
      <h2>{formatMonth(section.month)}</h2>
      {rows.flatMap((row) =>
        row.labels.map((label) => <Day key={label.day} {...label} {...shared} top={row.top} />),
      )}
      <Tiles rows={rows} selection={selection} />
      {!isComplete(section) && blankHeight > 0 && (
        <div
          class="placeholders"
          style={{ top: blankTop, height: blankHeight, backgroundSize: `${pitch * 1.3}px ${pitch}px` }}
        />
      )}
    </div>
  );
}
