import L from "leaflet";
import { feature } from "topojson-client";
import outlines from "world-atlas/countries-50m.json?url";

type Topology = Parameters<typeof feature>[0];

/** Russia and Fiji cross the date line, where a jump of 360° would draw a band round the world. */
function unwrap(ring: number[][]): L.LatLngTuple[] {
  let previous = ring[0]?.[0] ?? 0;
  const points = ring.map(([lon = 0, lat = 0]): L.LatLngTuple => {
    previous = lon + 360 * Math.round((previous - lon) / 360);
    return [lat, previous];
  });
  const middle = L.latLngBounds(points).getCenter().lng;
  return points.map(([lat, lon]) => [lat, lon - 360 * Math.round(middle / 360)]);
}

/** Natural Earth's countries, which ship with the app: no other host learns where the map looks. */
export async function countries(): Promise<L.Layer> {
  const topology: Topology = await (await fetch(outlines)).json();
  const all = feature(topology, topology.objects.countries as never) as unknown as GeoJSON.FeatureCollection<
    GeoJSON.Polygon | GeoJSON.MultiPolygon
  >;
  const shapes = all.features
    .filter(({ properties }) => properties?.name !== "Antarctica")
    .flatMap(({ geometry }) => (geometry.type === "Polygon" ? [geometry.coordinates] : geometry.coordinates))
    .map((rings) => rings.map(unwrap));
  return L.polygon(shapes, { className: "map-land", interactive: false, attribution: "Natural Earth" });
}
