import { api, data } from "../../api/client";
import type { Filters } from "../../api/types";
import { libraryVersion } from "../../app/status";
import { mediaUrl } from "../../photos/scope";
import { count, onOwnClock } from "../../ui/format";
import { useLoad } from "../../ui/useLoad";
import { type Moment, momentAddress } from "./moment";

/** Shown at once on coming back, so that the timeline below does not jump. */
let lastSeen: Moment[] = [];

export function OnThisDay({ filters = {} }: { filters?: Filters }) {
  const day = onOwnClock().slice(0, 10);
  const load = () => data(api.GET("/api/v1/moments/on-this-day", { params: { query: { day } } }));
  lastSeen = useLoad(load, [day, libraryVersion.value]).data ?? lastSeen;
  if (!lastSeen.length || Object.keys(filters).length) return null;
  return (
    <section class="on-this-day" aria-label="On this day">
      {lastSeen.map((moment) => (
        <a key={moment.start} href={momentAddress(moment)}>
          {moment.highlights[0] && <img src={mediaUrl(moment.highlights[0], "thumbnail")} alt="" />}
          <span>
            <span class="small">On this day</span>
            <strong>{count(Number(day.slice(0, 4)) - Number(moment.start.slice(0, 4)), "year")} ago</strong>
          </span>
        </a>
      ))}
    </section>
  );
}
