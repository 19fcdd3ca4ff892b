import { MapPin, MapPinOff, Pencil } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, data } from "../../api/client";
import type { Photo, Tile } from "../../api/types";
import { InfoRow } from "../../photos/viewer/InfoRow";
import { Dialog, openDialog } from "../../ui/Dialog";
import { Field } from "../../ui/Form";
import { IconButton } from "../../ui/IconButton";
import { Loaded } from "../../ui/Page";
import { attempt } from "../../ui/toast";
import { useLoad } from "../../ui/useLoad";
import { saveChange } from "../edit/save";

type Point = { lat: number | null; lon: number | null };
type Choice = Point & { name: string; detail?: string };

const COORDINATES = /^\(?([+-]?\d+(?:\.\d+)?)°? ?([NS]?)[,; ]+([+-]?\d+(?:\.\d+)?)°? ?([EW]?)\)?$/;

export function placeAddress(place: string): string {
  return `/places/photos?${new URLSearchParams({ place })}`;
}

function joined(...names: (string | null)[]): string {
  return [...new Set(names.filter(Boolean))].join(", ");
}

async function choicesFor(text: string): Promise<Choice[]> {
  if (!text) return [];
  const [, north, ns, east, ew] = text.toUpperCase().replaceAll("−", "-").match(COORDINATES) ?? [];
  if (north && east) {
    const [lat, lon] = [Number(north) * (ns === "S" ? -1 : 1), Number(east) * (ew === "W" ? -1 : 1)];
    return [{ lat, lon, name: `${lat}, ${lon}`, detail: "Latitude and longitude" }];
  }
  const towns = await data(api.GET("/api/v1/towns", { params: { query: { q: text } } }));
  return towns.map((town) => ({ ...town, name: town.city, detail: joined(town.region, town.country) }));
}

function PlaceDialog({ close }: { close: (point?: Point) => void }) {
  const [text, setText] = useState("");
  const state = useLoad(() => choicesFor(text), [text]);
  const takeFirst = (event: Event) => {
    event.preventDefault();
    if (!state.loading && state.data?.[0]) close(state.data[0]);
  };
  return (
    <Dialog title="Edit place" onClose={close}>
      <form class="stack" onSubmit={takeFirst} aria-busy={state.loading}>
        <Field
          label="Town or coordinates"
          hint="Such as Lyon, or 45.76, 4.84."
          autocomplete="off"
          maxLength={300}
          onInput={(event) => setText(event.currentTarget.value.trim())}
        />
        <div class="choices">
          <Loaded state={state}>
            {(choices) =>
              choices.length || !text ? (
                choices.map((choice) => (
                  <button
                    key={`${choice.lat},${choice.lon}`}
                    type="button"
                    class="choice"
                    onClick={() => close(choice)}
                  >
                    <span class="grow">{choice.name}</span> <span class="muted small">{choice.detail}</span>
                  </button>
                ))
              ) : (
                <p class="choice muted">
                  {state.loading ? <span class="spinner" /> : "No town has that name."}
                </p>
              )
            }
          </Loaded>
        </div>
        <button type="button" class="button" onClick={() => close({ lat: null, lon: null })}>
          <MapPinOff size={18} /> Remove the place
        </button>
      </form>
    </Dialog>
  );
}

export async function editPlace(tiles: Tile[]): Promise<boolean> {
  const point = await openDialog<Point>((close) => <PlaceDialog close={close} />);
  if (!point) return false;
  const { lat, lon } = point;
  await saveChange(tiles, { lat, lon }, lat === null ? "Place removed" : "Place changed");
  return true;
}

export function PlaceRow({ photo }: { photo: Photo }) {
  const { lat, lon, city, region, country } = photo;
  const edit = photo.mine && (
    <IconButton icon={Pencil} label="Edit place" onClick={() => attempt(() => editPlace([photo]))} />
  );
  if (lat === null || lon === null) {
    return edit ? (
      <InfoRow icon={MapPin} title={<span class="muted">No place</span>}>
        {edit}
      </InfoRow>
    ) : null;
  }
  const coordinates = `${lat.toFixed(4)}, ${lon.toFixed(4)}`;
  const link = (
    <a href={`/places?at=${lat},${lon},12`}>{joined(city, region, country) || "Show on the map"}</a>
  );
  return (
    <InfoRow icon={MapPin} title={link} detail={coordinates}>
      {edit}
    </InfoRow>
  );
}
