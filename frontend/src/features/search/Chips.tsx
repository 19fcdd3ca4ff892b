import {
  BookImage,
  Calendar,
  Crop,
  EyeOff,
  Film,
  Heart,
  Image,
  LayoutDashboard,
  ListFilter,
  type LucideIcon,
  MapPin,
  PartyPopper,
  Search,
  ThumbsDown,
  Trash2,
  User,
  Users,
  X,
} from "lucide-preact";
import type { Query } from "../../api/types";
import { extensions, type QueryProps } from "../../app/extensions";
import { Slots } from "../../app/Slots";
import { status } from "../../app/status";
import { mediaUrl } from "../../photos/scope";
import { count, formatDate } from "../../ui/format";
import { Menu } from "../../ui/Menu";
import { previews } from "../examples/picture";
import { filterItems } from "./filters";
import type { Named } from "./names";
import { Switch } from "./OrderSwitch";
import "./chips.css";

/** `without` is the change that takes the part out of the query. */
type Part = { icon: LucideIcon; label: string; picture?: string; without: Query };

const OFF_SHOW: Record<string, string> = {
  hidden: "a hidden photo",
  trashed: "a photo in the trash",
  gone: "a missing photo",
};

const OWNERS: Record<string, string> = { mine: "Only mine", family: "The whole family" };

const except = (ids: string[] | undefined, id: string) =>
  ids && ids.length > 1 ? ids.filter((other) => other !== id) : undefined;

function partsOf(query: Query, names: Named[]): Part[] {
  const named = (id: string) => names.find((one) => one.id === id);
  const nameOr = (unknown: string) => (id: string) => named(id)?.name || unknown;
  const thumbnail = (id: string) => (named(id)?.state === "here" ? mediaUrl({ id }, "thumbnail") : undefined);
  const photo = (id: string) => OFF_SHOW[named(id)?.state ?? ""] ?? "this";
  function part<Key extends keyof Query>(
    key: Key,
    icon: LucideIcon,
    label: (value: NonNullable<Query[Key]>) => string,
    picture?: string,
  ): Part[] {
    const value = query[key];
    return value ? [{ icon, label: label(value), picture, without: { [key]: undefined } }] : [];
  }
  const examples = (query.examples ?? []).map((id) => ({
    icon: Image,
    label: `Like ${photo(id)}`,
    picture: thumbnail(id),
    without: { examples: except(query.examples, id) },
  }));
  const tagged = (query.people ?? []).map((id) => ({
    icon: User,
    label: nameOr("Someone")(id),
    without: { people: except(query.people, id) },
  }));
  const loosened = { icon: ListFilter, label: "Closest, matching or not", without: { min_score: undefined } };
  return [
    ...part("text", Search, (text) => `“${text}”`),
    ...part("event", PartyPopper, nameOr("An event")),
    ...examples,
    ...part("picture", Image, () => "Like your picture", previews.get(query.picture ?? "")),
    ...part(
      "region",
      Crop,
      (region) => `A part of ${photo(region.photo)}`,
      query.region && thumbnail(query.region.photo),
    ),
    ...part("not_examples", ThumbsDown, (ids) => `${count(ids.length, "photo")} left out`),
    ...part("taken_from", Calendar, (day) => `From ${formatDate(day)}`),
    ...part("taken_to", Calendar, (day) => `To ${formatDate(day)}`),
    ...part("place", MapPin, String),
    ...part("bounds", MapPin, () => "An area of the map"),
    ...tagged,
    ...part("album", BookImage, nameOr("An album")),
    ...part("owner", Users, (id) => OWNERS[id] ?? `From ${nameOr("a relative")(id)}`),
    ...part("kind", query.kind === "video" ? Film : Image, (kind) =>
      kind === "video" ? "Videos" : "Photos",
    ),
    ...part("favourite", Heart, () => "Favourites"),
    ...part("hidden", EyeOff, () => "Hidden"),
    ...part("trashed", Trash2, () => "In the trash"),
    ...(query.min_score === 0 ? [loosened] : []),
  ];
}

type Props = QueryProps & { names: Named[]; sketching: boolean; setSketching: (open: boolean) => void };

/** Every part of the search as a chip that removes it, and the ways to add more. */
export function Chips({ query, setQuery, names, sketching, setSketching }: Props) {
  const change = (changes: Query) => setQuery({ ...query, ...changes });
  const parts = partsOf(query, names);
  const removable = (
    { icon: Icon, label, picture }: Omit<Part, "without">,
    remove: () => void,
    key: number,
  ) => (
    <button key={key} type="button" class="chip part" aria-label={`Remove ${label}`} onClick={remove}>
      {picture ? <img src={picture} alt="" /> : <Icon size={16} />}
      <span>{label}</span>
      <X size={16} />
    </button>
  );
  return (
    <fieldset class="query-chips" aria-label="Parts of this search">
      {sketching &&
        (query.layout?.length || parts.length > 0) &&
        removable({ icon: LayoutDashboard, label: "Layout" }, () => setSketching(false), -1)}
      {parts.map((part, index) => removable(part, () => change(part.without), index))}
      {(query.examples || query.picture) && status.value?.words && query.similar !== "discovered" && (
        <Switch<"layout">
          label="Likeness"
          options={["Same subject", ["layout", "Same layout"]]}
          value={query.similar}
          onChange={(similar) => change({ similar })}
        />
      )}
      {!sketching && (
        <button type="button" class="chip" onClick={() => setSketching(true)}>
          <LayoutDashboard size={16} /> Add a layout
        </button>
      )}
      <Menu
        label="Filter"
        class="chip"
        items={filterItems(query, change)}
        trigger={
          <>
            <ListFilter size={16} /> Filter
          </>
        }
      />
      <Slots of={extensions("aboveResults")} props={{ query, setQuery }} />
    </fieldset>
  );
}
