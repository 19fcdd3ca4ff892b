import L from "leaflet";
import "leaflet/dist/leaflet.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { api, data } from "../../api/client";
import type { components } from "../../api/schema";
import { navigate, withParam } from "../../app/address";
import { libraryVersion } from "../../app/status";
import { mediaUrl } from "../../photos/scope";
import { openPhoto } from "../../photos/viewer/address";
import { clamp, count } from "../../ui/format";
import { ErrorNotice } from "../../ui/Page";
import { attempt } from "../../ui/toast";
import { useLoad } from "../../ui/useLoad";
import { countries } from "./baseMap";

type Cluster = components["schemas"]["Cluster"];
type Town = components["schemas"]["Town"];
type View = { bounds: number[]; zoom: number };

const MAX_ZOOM = 17;
/** Close enough to part a town's sights, far enough to show the names around them. */
const FIT = { maxZoom: 12, padding: L.point(48, 48) };
const MARKER = 52;

const compact = new Intl.NumberFormat(undefined, { notation: "compact" });

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  props: Partial<HTMLElementTagNameMap[Tag]>,
) {
  return Object.assign(document.createElement(tag), props);
}

function cornersOf({ bounds: [west = 0, south = 0, east = 0, north = 0] }: Cluster): L.LatLngTuple[] {
  return [
    [south, west],
    [north, east],
  ];
}

function clusterMarker(map: L.Map, cluster: Cluster, towns: Town[]): L.Marker {
  const at = L.latLng(cluster.lat, cluster.lon);
  const distance = (town: Town) => at.distanceTo([town.lat, town.lon]);
  const [town] = towns.toSorted((a, b) => distance(a) - distance(b));
  const label = `${count(cluster.count, "photo")}${town ? ` near ${town.city}` : ""}`;
  const button = element("button", { type: "button", ariaLabel: label });
  button.append(element("img", { src: mediaUrl({ id: cluster.cover }, "thumbnail"), alt: "" }));
  if (cluster.count > 1)
    button.append(element("span", { className: "badge", textContent: compact.format(cluster.count) }));
  button.onclick = () => {
    const corners = L.latLngBounds(cornersOf(cluster));
    const zoom = Math.min(
      map.getBoundsZoom(corners, false, L.point(96, 96)),
      Math.max(map.getZoom() + 3, FIT.maxZoom),
    );
    if (cluster.count === 1 || map.getZoom() === MAX_ZOOM) openPhoto(cluster.cover);
    else map.setView(corners.getCenter(), Math.max(zoom, map.getZoom() + 1));
  };
  // It stands above its place, which leaves a town's name readable below it.
  const icon = L.divIcon({
    html: button,
    className: "map-photo",
    iconSize: [MARKER, MARKER],
    iconAnchor: [MARKER / 2, MARKER + 4],
  });
  return L.marker(at, { icon, keyboard: false, zIndexOffset: 10_000 });
}

function townLabel({ city, lat, lon }: Town): L.Marker {
  const icon = L.divIcon({
    html: element("span", { textContent: city }),
    className: "map-town",
    iconSize: [5, 5],
  });
  return L.marker([lat, lon], { icon, keyboard: false, interactive: false });
}

function viewOf(map: L.Map): View {
  const box = map.getBounds();
  const bounds = [
    clamp(box.getWest(), -180, 180),
    box.getSouth(),
    clamp(box.getEast(), -180, 180),
    box.getNorth(),
  ];
  return { bounds, zoom: Math.round(map.getZoom()) };
}

/** Starts where the address says or, failing that, on all photos. */
async function open(map: L.Map, alive: () => boolean): Promise<void> {
  const { clusters, tiles } = await data(api.POST("/api/v1/map", { body: {} }));
  if (!alive()) return;
  const at = new URLSearchParams(location.search).get("at")?.split(",").map(Number) ?? [];
  const [lat = 0, lon = 0, zoom] = at;
  if (at.length === 3 && at.every(Number.isFinite)) map.setView([lat, lon], zoom);
  else if (clusters.length) map.fitBounds(clusters.flatMap(cornersOf), { ...FIT, paddingTopLeft: [48, 80] });
  else map.setView([30, 10], 2);
  // Tile services ask to be told which site calls them.
  const base = tiles
    ? L.tileLayer(tiles, { referrerPolicy: "origin", attribution: tileCredit(tiles) })
    : await countries();
  if (alive()) base.addTo(map);
}

function tileCredit(template: string): string {
  return template.includes("openstreetmap") ? "© OpenStreetMap contributors" : "";
}

export function PhotoMap({ onMove }: { onMove: (bounds: number[]) => void }) {
  const frame = useRef<HTMLElement>(null);
  const [map, setMap] = useState<L.Map>();
  const [view, setView] = useState<View>();

  useEffect(() => {
    const world = L.latLngBounds([-85, -195], [85, 195]);
    const created = L.map(frame.current as HTMLElement, {
      minZoom: 0,
      maxZoom: MAX_ZOOM,
      maxBounds: world,
      zoomAnimation: false,
    });
    created.attributionControl.setPrefix("Names: GeoNames");
    L.control.scale({ imperial: false, maxWidth: 140 }).addTo(created);
    created.on("moveend", () => {
      const [now, { lat, lng }] = [viewOf(created), created.getCenter()];
      setView(now);
      onMove(now.bounds);
      if (location.pathname !== "/places") return;
      navigate(withParam("at", [lat.toFixed(5), lng.toFixed(5), now.zoom].join()), { replace: true });
    });
    let alive = true;
    void attempt(() => open(created, () => alive));
    setMap(created);
    return () => {
      alive = false;
      created.remove();
    };
  }, []);

  const shown = useLoad(
    async () => view && data(api.POST("/api/v1/map", { body: view })),
    [view, libraryVersion.value],
  );
  useEffect(() => {
    if (!map || !shown.data) return;
    const { clusters, towns } = shown.data;
    const markers = [
      ...towns.map(townLabel),
      ...clusters.map((cluster) => clusterMarker(map, cluster, towns)),
    ];
    const layer = L.layerGroup(markers).addTo(map);
    return () => void layer.remove();
  }, [map, shown.data]);

  return (
    <>
      {shown.error && <ErrorNotice message={shown.error} retry={shown.reload} />}
      <section ref={frame} class="photo-map" aria-label="Map" data-repeats aria-busy={shown.loading} />
    </>
  );
}
