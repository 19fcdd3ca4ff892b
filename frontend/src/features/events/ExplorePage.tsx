import { Compass, Info, PartyPopper, Plus } from "lucide-preact";
import { api, data } from "../../api/client";
import type { components } from "../../api/schema";
import { indexVersion, libraryVersion, status } from "../../app/status";
import { mediaUrl } from "../../photos/scope";
import { count } from "../../ui/format";
import { EmptyState, Loaded, PageHeader } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { newEvent } from "./dialogs";
import { childrenOf, eventAddress, under } from "./events";
import "./events.css";

type Explored = components["schemas"]["ExploredEvent"];

function Card({ event }: { event: Explored }) {
  return (
    <a class="event-card" href={eventAddress(event.id)}>
      <span class="event-cover" style={{ background: event.cover?.color }}>
        {event.cover ? (
          <img src={mediaUrl(event.cover, "thumbnail")} alt="" loading="lazy" />
        ) : (
          <PartyPopper size={32} strokeWidth={1.5} />
        )}
      </span>
      <strong>{event.name}</strong>
      <span class="muted small">
        {count(event.count, "photo")}
        {!event.mine && ` · from ${event.owner}`}
      </span>
    </a>
  );
}

/** Built-in events that find nothing stay within reach, but take no room. */
function Cards({ events }: { events: Explored[] }) {
  const vacant = events.filter((event) => event.built_in && !event.count);
  return (
    <>
      <div class="event-cards">
        {events.map((event) => !vacant.includes(event) && <Card key={event.id} event={event} />)}
      </div>
      {vacant.length > 0 && (
        <p class="row">
          <span class="muted small">No photos yet:</span>
          {vacant.map((event) => (
            <a key={event.id} class="chip" href={eventAddress(event.id)}>
              {event.name}
            </a>
          ))}
        </p>
      )}
    </>
  );
}

function Tree({ title, events, roots }: { title: string; events: Explored[]; roots: Explored[] }) {
  if (!roots.length) return null;
  const parents = roots.filter((root) => childrenOf(events, root.id).length);
  return (
    <section class="event-tree" aria-label={title}>
      <h2>{title}</h2>
      <Cards events={roots.filter((root) => !parents.includes(root))} />
      {parents.map((root) => (
        <div key={root.id} class="event-branch">
          <h3>
            <a href={eventAddress(root.id)}>{root.name}</a>{" "}
            <span class="muted small">{count(root.count, "photo")}</span>
          </h3>
          <Cards events={under(events, root.id)} />
        </div>
      ))}
    </section>
  );
}

export default function ExplorePage() {
  const state = useLoad(() => data(api.GET("/api/v1/explore")), [libraryVersion.value, indexVersion.value]);
  return (
    <>
      <PageHeader title="Explore">
        <button type="button" class="button" onClick={() => newEvent()}>
          <Plus size={18} /> New event
        </button>
      </PageHeader>
      {status.value?.photos === 0 && (
        <EmptyState
          icon={Compass}
          title="Nothing to explore yet"
          text="Upload some photos, and they sort themselves into these events."
        />
      )}
      <Loaded state={state}>
        {({ events, notice }) => {
          const roots = childrenOf(events, null);
          const tree = (title: string, keep: (root: Explored) => boolean) => (
            <Tree title={title} events={events} roots={roots.filter(keep)} />
          );
          return (
            <>
              {notice && (
                <p class="notice">
                  <Info size={20} /> {notice} Events learn from the photos that you add to them.
                </p>
              )}
              {tree("Your events", (root) => root.mine && !root.built_in)}
              {tree("From your family", (root) => !root.mine)}
              {tree("Events", (root) => root.mine && root.built_in && !root.category)}
              {tree("Kinds of scene", (root) => root.mine && root.category)}
            </>
          );
        }}
      </Loaded>
    </>
  );
}
