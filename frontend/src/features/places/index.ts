import { MapPin } from "lucide-preact";
import type { Feature } from "../../app/extensions";
import { allMine } from "../edit/save";
import { editPlace, PlaceRow } from "./placing";

const place = { label: "Edit place", icon: MapPin, order: 62, when: allMine, run: editPlace };

export default {
  routes: [
    { path: "/places", page: () => import("./PlacesPage") },
    { path: "/places/photos", page: () => import("./PlacePage") },
  ],
  nav: [{ section: "library", label: "Places", icon: MapPin, href: "/places", order: 14 }],
  selectionActions: [place],
  viewerActions: [place],
  infoSections: [{ Component: PlaceRow, order: 25 }],
} satisfies Feature;
