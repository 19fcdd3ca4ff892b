/** The filters that a search can take, and how each is asked for. */

import { BookImage, Calendar, Film, Heart, Image, MapPin, PartyPopper, User } from "lucide-preact";
import { api, data } from "../../api/client";
import type { Query } from "../../api/types";
import { askFor } from "../../ui/Dialog";
import { Field } from "../../ui/Form";
import { count } from "../../ui/format";
import type { MenuItem } from "../../ui/Menu";
import { eventChoices } from "../events/dialogs";
import { loadEvents } from "../events/events";
import { type Choice, pick } from "./Picker";

type Days = Pick<Query, "taken_from" | "taken_to">;
type Source = () => Promise<Choice<string>[]>;

const counted = (value: string, label: string, photos: number) => ({
  value,
  label,
  detail: count(photos, "photo"),
});

const people: Source = async () =>
  (await data(api.GET("/api/v1/people"))).map((one) => counted(one.id, one.name, one.count));
export const albums: Source = async () =>
  (await data(api.GET("/api/v1/albums"))).albums.map((one) => counted(one.id, one.name, one.count));
export const events: Source = async () =>
  eventChoices(await loadEvents()).map((choice) => ({ ...choice, value: choice.value.id }));
const places: Source = async () =>
  (await data(api.GET("/api/v1/places"))).map((one) => counted(one.place, one.place, one.count));

function askDays(query: Query): Promise<Days | undefined> {
  const fields = (
    <>
      <Field label="From" name="taken_from" type="date" max="9999-12-31" defaultValue={query.taken_from} />
      <Field label="To" name="taken_to" type="date" max="9999-12-31" defaultValue={query.taken_to} />
    </>
  );
  const checked = ({ taken_from: from, taken_to: to }: Days): Days => {
    if (from && to && from > to) throw new Error("The first day comes after the last.");
    return { taken_from: from || undefined, taken_to: to || undefined };
  };
  return askFor("Dates", fields, checked, "Apply");
}

export function filterItems(query: Query, change: (changes: Query) => void): MenuItem[] {
  const asked = (title: string, load: Source, empty: string, apply: (value: string) => Query) => async () => {
    const value = await pick({ title, load, empty });
    if (value) change(apply(value));
  };
  const withPerson = (id: string) => ({ people: [...new Set([...(query.people ?? []), id])] });
  return [
    { label: "Dates", icon: Calendar, run: async () => change((await askDays(query)) ?? {}) },
    {
      label: "Event",
      icon: PartyPopper,
      run: asked("Event", events, "You have no events.", (event) => ({ event })),
    },
    {
      label: "Place",
      icon: MapPin,
      run: asked("Place", places, "No photo has a place yet.", (place) => ({ place })),
    },
    { label: "Person", icon: User, run: asked("Person", people, "Nobody has been tagged yet.", withPerson) },
    {
      label: "Album",
      icon: BookImage,
      run: asked("Album", albums, "You have no albums yet.", (album) => ({ album })),
    },
    { label: "Only favourites", icon: Heart, run: () => change({ favourite: true }) },
    { label: "Only photos", icon: Image, run: () => change({ kind: "photo" }) },
    { label: "Only videos", icon: Film, run: () => change({ kind: "video" }) },
  ];
}
