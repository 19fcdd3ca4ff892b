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
  X,
} from "lucide-preact";
import type { Query } from "../../api/types";
import { extensions, type QueryProps } from "../../app/extensions";
import { Slots } from "../../app/Slots";
import { status } from "../../app/status";
import { mediaUrl } from "../../photos/scope";
import { count, formatDate } from "../../ui/format";
import { Menu } from "../../ui/Menu";
import { useLoad } from "../../ui/useLoad";
import { previews } from "../examples/picture";
import { albums, events, filterItems, people } from "./filters";
import { Switch } from "./OrderSwitch";
import type { Choice } from "./Picker";
import "./chips.css";

/** `without` is the change that takes the part out of the query. */
type Part = { icon: LucideIcon; label: string; picture?: string; without: Query };

const except = (ids: string[] | undefined, id: string) =>
  ids && ids.length > 1 ? ids.filter((other) => other !== id) : undefined;

function useNames(load: () => Promise<Choice<string>[]>, ids: unknown, unknown: string) {
  const { data } = useLoad(async () => (ids ? load() : []), [String(ids)]);
  return (id: string) => data?.find(({ value }) => value === id)?.label ?? unknown;
}

function useParts(query: Query): Part[] {
  const eventName = useNames(events, query.event, "An event");
  const personName = useNames(people, query.people, "Someone");
  const albumName = useNames(albums, query.album, "An album");
  const thumbnail = (id: string) => mediaUrl({ id }, "thumbnail");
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
    label: "Like this",
    picture: thumbnail(id),
    without: { examples: except(query.examples, id) },
  }));
  const tagged = (query.people ?? []).map((id) => ({
    icon: User,
    label: personName(id),
    without: { people: except(query.people, id) },
  }));
  const loosened = { icon: ListFilter, label: "Closest, matching or not", without: { min_score: undefined } };
  return [
    ...part("text", Search, (text) => `“${text}”`),
    ...part("event", PartyPopper, eventName),
    ...examples,
    ...part("picture", Image, () => "Like your picture", previews.get(query.picture ?? "")),
    ...part("region", Crop, () => "A part of this", query.region && thumbnail(query.region.photo)),
    ...part("not_examples", ThumbsDown, (ids) => `${count(ids.length, "photo")} left out`),
    ...part("taken_from", Calendar, (day) => `From ${formatDate(day)}`),
    ...part("taken_to", Calendar, (day) => `To ${formatDate(day)}`),
    ...part("place", MapPin, String),
    ...part("bounds", MapPin, () => "An area of the map"),
    ...tagged,
    ...part("album", BookImage, albumName),
    ...part("kind", query.kind === "video" ? Film : Image, (kind) =>
      kind === "video" ? "Videos" : "Photos",
    ),
    ...part("favourite", Heart, () => "Favourites"),
    ...part("hidden", EyeOff, () => "Hidden"),
    ...part("trashed", Trash2, () => "In the trash"),
    ...(query.min_score === 0 ? [loosened] : []),
  ];
}

type Props = QueryProps & { sketching: boolean; setSketching: (open: boolean) => void };

/** Every part of the search as a chip that removes it, and the ways to add more. */
export function Chips({ query, setQuery, sketching, setSketching }: Props) {
  const change = (changes: Query) => setQuery({ ...query, ...changes });
  const parts = useParts(query);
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
