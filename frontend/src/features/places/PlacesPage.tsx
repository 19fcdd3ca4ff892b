import { MapPin } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, data } from "../../api/client";
import { libraryVersion } from "../../app/status";
import { ResultGrid } from "../../photos/ResultGrid";
import { useResults } from "../../photos/results";
import { EmptyState, Loaded, Loading, PageHeader } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { PhotoMap } from "./PhotoMap";
import { placeAddress } from "./placing";
import "./places.css";

const MOST_CHIPS = 40;

function PlaceChips({ text }: { text: string }) {
  const load = () => data(api.GET("/api/v1/places", { params: { query: { q: text } } }));
  return (
    <div class="place-chips">
      <Loaded state={useLoad(load, [text, libraryVersion.value])}>
        {(places) => (
          <>
            {places
              .filter(({ kind }) => text || kind !== "region")
              .slice(0, MOST_CHIPS)
              .map(({ place, name, count }) => (
                <a key={place} class="chip" href={placeAddress(place)} title={place}>
                  {text ? place : name} <span class="muted">{count.toLocaleString()}</span>
                </a>
              ))}
            {text && !places.length && <p class="muted">You have no photos from a place of that name.</p>}
          </>
        )}
      </Loaded>
    </div>
  );
}

function PhotosInView({ bounds }: { bounds: number[] }) {
  const text = "Move the map or zoom out. To put photos on the map, select them and choose “Edit place”.";
  const empty = <EmptyState icon={MapPin} title="No photos here" text={text} />;
  return <ResultGrid results={useResults({ bounds })} scope={{ query: { bounds } }} empty={empty} />;
}

export default function PlacesPage() {
  const [text, setText] = useState("");
  const [bounds, setBounds] = useState<number[]>();
  return (
    <>
      <PageHeader title="Places">
        <input
          type="search"
          aria-label="Find a place"
          placeholder="Find a place"
          maxLength={300}
          onInput={(event) => setText(event.currentTarget.value.trim())}
        />
      </PageHeader>
      <PlaceChips text={text} />
      <PhotoMap onMove={setBounds} />
      {bounds ? <PhotosInView bounds={bounds} /> : <Loading />}
    </>
  );
}
