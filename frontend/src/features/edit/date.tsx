import { Calendar, Pencil } from "lucide-preact";
import type { Photo, Tile } from "../../api/types";
import { InfoRow } from "../../photos/viewer/InfoRow";
import { ask } from "../../ui/Dialog";
import { Field } from "../../ui/Form";
import { formatDate, formatTime } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { saveChange } from "./save";

const DOUBTFUL: Record<string, string> = {
  user: "edited",
  filename: "from the file name",
  modified: "from the file's own time",
};

/** Wall-clock times are compared as UTC, where no hour is skipped or repeated. */
function secondsBetween(from: string, to: string): number {
  return (Date.parse(`${to}Z`) - Date.parse(`${from}Z`)) / 1000;
}

/** The server keeps the order within a request, and puts a later request's photos after an earlier one's. */
function oldestFirst(tiles: Tile[]): Tile[] {
  const place = (tile: Tile) => `${tile.timeline_at} ${tile.id}`;
  return tiles.toSorted((a, b) => (place(a) < place(b) ? -1 : 1));
}

export function editDate(tiles: Tile[]): Promise<boolean> {
  const times = tiles.flatMap((tile) => tile.taken_local ?? []).sort();
  const [first] = times;
  const canShift = tiles.length > 1 && first !== undefined;
  const fields = (
    <>
      <Field
        label={canShift ? "Date and time of the earliest photo" : "Date and time"}
        hint="As the clock showed it where the photo was taken."
        name="time"
        type="datetime-local"
        step={1}
        min="1800-01-01T00:00"
        max="2200-01-01T00:00"
        defaultValue={first}
        required
      />
      {canShift && (
        <div role="radiogroup" aria-label="The other photos">
          <label class="check">
            <input type="radio" name="others" value="shift" defaultChecked /> Shift the others by as much
          </label>
          <label class="check">
            <input type="radio" name="others" value="same" /> Give them all this date and time
          </label>
          {times.length < tiles.length && <p class="muted small">A shift skips photos that have no date.</p>}
        </div>
      )}
    </>
  );
  return ask<{ time: string; others?: string }>("Edit date and time", fields, ({ time, others }) =>
    first && others === "shift"
      ? saveChange(tiles, { shift_seconds: secondsBetween(first, time) }, "Dates shifted")
      : saveChange(oldestFirst(tiles), { taken_local: time }, "Date changed"),
  );
}

export function DateRow({ photo }: { photo: Photo }) {
  const { taken_local: taken, utc_offset: offset, date_source: source } = photo;
  const notes = [taken && formatTime(taken), offset && `UTC${offset}`, DOUBTFUL[source ?? ""]];
  return (
    <InfoRow
      icon={Calendar}
      title={taken ? formatDate(taken) : "No date"}
      detail={notes.filter(Boolean).join(" · ")}
    >
      {photo.mine && (
        <IconButton icon={Pencil} label="Edit date and time" onClick={() => editDate([photo])} />
      )}
    </InfoRow>
  );
}
