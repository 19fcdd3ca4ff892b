import { CalendarX, Compass, PartyPopper } from "lucide-preact";
import type { Tile } from "../../api/types";
import type { Feature, PhotoAction, UploadOption } from "../../app/extensions";
import { libraryChanged } from "../../app/status";
import { count } from "../../ui/format";
import { toast } from "../../ui/toast";
import { answer } from "./events";

const idsOf = (tiles: Tile[]) => tiles.map((tile) => tile.id);
const pickEvent = async () => (await import("./dialogs")).pickEvent();

async function label(eventId: string, tiles: Tile[], verdict: "confirm" | "reject"): Promise<void> {
  const { name } = await answer(eventId, { [verdict]: idsOf(tiles) });
  libraryChanged();
  const photos = count(tiles.length, "photo");
  toast(verdict === "confirm" ? `Added ${photos} to ${name}` : `Took ${photos} out of ${name}`, async () => {
    await answer(eventId, { clear: idsOf(tiles) });
    libraryChanged();
  });
}

const addToEvent: PhotoAction = {
  label: "Add to an event",
  icon: PartyPopper,
  order: 40,
  when: (_, { query }) => !query.trashed,
  async run(tiles) {
    const event = await pickEvent();
    return event ? label(event.id, tiles, "confirm") : false;
  },
};

const notThisEvent: PhotoAction = {
  label: "Not this event",
  icon: CalendarX,
  primary: true,
  order: 34,
  when: (_, { query }) => Boolean(query.event),
  run: (tiles, { query }) => label(query.event as string, tiles, "reject"),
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
