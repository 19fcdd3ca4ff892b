import type { components } from "../../api/schema";
import { count } from "../../ui/format";

export type Moment = components["schemas"]["Moment"];
export type Span = Pick<Moment, "start" | "end">;

const days = new Intl.DateTimeFormat(undefined, { dateStyle: "long", timeZone: "UTC" });

export function momentAddress({ start, end }: Span): string {
  return `/moments/${start}/${end}`;
}

/** A moment with neither event nor place goes by its date. */
export function headingOf(moment: Moment): { title: string; detail: string } {
  const when = days.formatRange(new Date(`${moment.start}Z`), new Date(`${moment.end}Z`));
  const photos = count(moment.count, "photo");
  return moment.title
    ? { title: moment.title, detail: `${when} · ${photos}` }
    : { title: when, detail: photos };
}
