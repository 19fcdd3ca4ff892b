import { CalendarX, Compass, PartyPopper } from "lucide-preact";
import { api, data } from "../../api/client";
import type { Tile } from "../../api/types";
import type { Feature, PhotoAction, UploadOption } from "../../app/extensions";
import { count } from "../../ui/format";
import { actOn } from "../edit/undo";
import { answer, at, type PhotoEvent } from "./events";

const idsOf = (tiles: Tile[]) => tiles.map((tile) => tile.id);
const pickEvent = async () => (await import("./dialogs")).pickEvent();

function label({ id, name }: PhotoEvent, tiles: Tile[], verdict: "confirm" | "reject"): Promise<void> {
  const photos = count(tiles.length, "photo");
  const done = verdict === "confirm" ? `Added ${photos} to ${name}` : `Took ${photos} out of ${name}`;
  return actOn(tiles, (ids) => answer(id, { [verdict]: ids }), done);
}

const addToEvent: PhotoAction = {
  label: "Add to an event",
  icon: PartyPopper,
  order: 40,
  when: (_, { query }) => !query.trashed,
  async run(tiles) {
    const event = await pickEvent();
    return event ? label(event, tiles, "confirm") : false;
  },
};

const notThisEvent: PhotoAction = {
  label: "Not this event",
  icon: CalendarX,
  primary: true,
  order: 34,
  when: (_, { query }) => Boolean(query.event),
  run: async (tiles, { query }) =>
    label(await data(api.GET("/api/v1/events/{event_id}", at(query.event as string))), tiles, "reject"),
};

const onUpload: UploadOption = {
  label: "Add to an event",
  icon: PartyPopper,
  async ask() {
    const event = await pickEvent();
    if (!event) return undefined;
    return {
      summary: `Added to ${event.name}`,
      apply: (tiles) => answer(event.id, { confirm: idsOf(tiles) }),
    };
  },
};

export default {
  routes: [
    { path: "/explore", page: () => import("./ExplorePage") },
    { path: "/explore/:id", page: () => import("./EventPage") },
    { path: "/explore/:id/review", page: () => import("./ReviewPage") },
  ],
  nav: [{ section: "main", label: "Explore", icon: Compass, href: "/explore", order: 30 }],
  selectionActions: [addToEvent, notThisEvent],
  viewerActions: [addToEvent, notThisEvent],
  uploadOptions: [onUpload],
} satisfies Feature;
