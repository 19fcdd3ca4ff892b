import {
  FolderInput,
  GraduationCap,
  Info,
  Lightbulb,
  PartyPopper,
  Pencil,
  Plus,
  SlidersHorizontal,
  Trash2,
  Users,
} from "lucide-preact";
import { useRoute } from "preact-iso";
import { api, data } from "../../api/client";
import type { Query } from "../../api/types";
import { navigate, useParam, withParam } from "../../app/address";
import { libraryVersion, status } from "../../app/status";
import { ResultGrid } from "../../photos/ResultGrid";
import { useResults } from "../../photos/results";
import { count } from "../../ui/format";
import { Menu } from "../../ui/Menu";
import { EmptyState, Loaded, PageHeader } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { OrderSwitch } from "../search/OrderSwitch";
import { searchAddress } from "../search/query";
import { deleteEvent, moveEvent, newEvent, renameEvent, shareEvent } from "./dialogs";
import { above, at, childrenOf, ENOUGH, eventAddress, loadEvents, type PhotoEvent } from "./events";
import "./events.css";

function Learned({ event }: { event: PhotoEvent }) {
  const { data: learned } = useLoad(
    () => data(api.GET("/api/v1/events/{event_id}/learned", at(event.id))),
    [libraryVersion.value],
  );
  return (
    <>
      {learned?.notice && (
        <p class="notice" role="status">
          <Info size={18} /> {learned.notice}
        </p>
      )}
      <p class="learned small">
        {Boolean(learned?.phrases.length) && (
          <>
            <Lightbulb size={16} />
            <span>
              <span class="muted">What it has learned: </span>
              {learned?.phrases.join(" · ")}
            </span>
          </>
        )}
      </p>
    </>
  );
}

function standing({ confirmed, mine, owner, shared }: PhotoEvent): string {
  const taught = confirmed ? `You confirmed ${count(confirmed, "photo")}` : "";
  if (!mine) return [`Shared by ${owner}`, taught].filter(Boolean).join(" · ");
  const advice = confirmed < ENOUGH && "About ten confirmed photos make it your own";
  return [taught, advice, shared && "Shared with your family"].filter(Boolean).join(" · ");
}

function Shown({ events, event }: { events: PhotoEvent[]; event: PhotoEvent }) {
  const query: Query = { event: event.id, order: useParam("order") === "date" ? "date" : undefined };
  const results = useResults(query);
  const review = (
    <a class="button primary" href={`${eventAddress(event.id)}/review`}>
      <GraduationCap size={18} /> Teach it
    </a>
  );
  const changes = [
    { label: "Rename", icon: Pencil, run: () => renameEvent(event) },
    { label: "Move", icon: FolderInput, run: () => moveEvent(events, event) },
    { label: "New event inside", icon: Plus, run: () => newEvent(event) },
    { label: event.shared ? "Stop sharing" : "Share with family", icon: Users, run: () => shareEvent(event) },
    { label: "Delete event", icon: Trash2, run: () => deleteEvent(event) },
  ];
  const waiting = status.value?.waiting ? " Some photos are still being indexed." : "";
  return (
    <>
      <nav class="crumbs small" aria-label="Above this event">
        <a href="/explore">Explore</a>
        {above(events, event).map(({ id, name }) => (
          <a key={id} href={eventAddress(id)}>
            {name}
          </a>
        ))}
      </nav>
      <PageHeader title={event.name} detail={standing(event)}>
        {review}
        <a class="button" href={searchAddress(query)}>
          <SlidersHorizontal size={18} /> Search within
        </a>
        {event.mine && <Menu label="Event actions" items={changes} />}
      </PageHeader>
      <Learned event={event} />
      <div class="row event-toolbar">
        {childrenOf(events, event.id).map(({ id, name }) => (
          <a key={id} class="chip" href={eventAddress(id)}>
            {name}
          </a>
        ))}
        <span class="grow" />
        <OrderSwitch order={query.order} onChange={(order) => navigate(withParam("order", order ?? null))} />
      </div>
      <ResultGrid
        results={results}
        scope={{ query }}
        empty={
          <EmptyState
            icon={PartyPopper}
            title="No photos of this yet"
            text={`Select a few photos and choose “Add to an event”, or answer some questions.${waiting}`}
          >
            <a class="button" href="/">
              Choose photos
            </a>
          </EmptyState>
        }
      />
    </>
  );
}

export default function EventPage() {
  const { id } = useRoute().params;
  // The event is looked up as the list loads, so that a list from before its creation is never used.
  const state = useLoad(async () => {
    const events = await loadEvents();
    return { events, event: events.find((event) => event.id === id) };
  }, [id, libraryVersion.value]);
  return (
    <Loaded state={state}>
      {({ events, event }) =>
        event ? (
          <Shown key={event.id} events={events} event={event} />
        ) : (
          <EmptyState icon={PartyPopper} title="There is no such event">
            <a class="button primary" href="/explore">
              Explore
            </a>
          </EmptyState>
        )
      }
    </Loaded>
  );
}
