/** How each concept is drawn, and where it usually lies in a photo. */

import { signal } from "@preact/signals";
import {
  Armchair,
  BrickWall,
  Building,
  Building2,
  Cloud,
  CloudSun,
  Coffee,
  Droplets,
  Fish,
  Flower2,
  Footprints,
  Hand,
  Haze,
  House,
  Lamp,
  Landmark,
  Leaf,
  type LucideIcon,
  Mountain,
  MountainSnow,
  PersonStanding,
  Road,
  Shapes,
  Shell,
  Shirt,
  Smile,
  Sofa,
  Sprout,
  Stone,
  Sun,
  TreeDeciduous,
  Trees,
  Type,
  UserRound,
  Users,
  Waves,
  WavesLadder,
} from "lucide-preact";
import { api, data } from "../api/client";
import type { Box, Concept, Term } from "../api/types";
import { findIcon } from "./taughtIcons";

export type Subject = Omit<Term, "box">;

const LOOKS: Record<string, [LucideIcon, string]> = {
  people: [UserRound, "#dd6b55"],
  "people/face": [Smile, "#e07f4f"],
  "people/figure": [PersonStanding, "#d45d5d"],
  "people/crowd": [Users, "#bf5470"],
  "people/skin": [Hand, "#c98a68"],
  sky: [CloudSun, "#3d9be9"],
  "sky/clear": [Haze, "#74aed6"],
  "sky/cloudy": [Cloud, "#8595a8"],
  "sky/blue": [Sun, "#2680eb"],
  ground: [Footprints, "#9c7b52"],
  "ground/floor": [Road, "#7d7b7a"],
  "ground/sand": [Shell, "#cba04a"],
  "ground/grass": [Sprout, "#6aa936"],
  water: [Droplets, "#1392b5"],
  "water/pool": [WavesLadder, "#17b0c4"],
  "water/pond": [Fish, "#2f8f8b"],
  "water/river": [Waves, "#226fb0"],
  foliage: [Trees, "#349150"],
  "foliage/green": [Leaf, "#45a349"],
  "foliage/floral": [Flower2, "#d95fa5"],
  "foliage/branch": [TreeDeciduous, "#7c7a3e"],
  mountain: [MountainSnow, "#7270b8"],
  "mountain/far": [Mountain, "#7f8cc4"],
  "mountain/rocky": [Stone, "#85778a"],
  building: [House, "#b5653f"],
  "building/old": [Landmark, "#a9814f"],
  "building/city": [Building, "#64788f"],
  "building/far": [Building2, "#8b8fa3"],
  interior: [Sofa, "#9a62b3"],
  "interior/wall": [BrickWall, "#a8917f"],
  "interior/wooden": [Armchair, "#96602f"],
  "interior/china": [Coffee, "#5f8fb0"],
  "interior/fabric": [Shirt, "#b65a93"],
  "interior/light": [Lamp, "#d99a1c"],
};
const OTHER: [LucideIcon, string] = [Type, "#7a5fd6"];

const USUAL_PLACES: Record<string, Box> = {
  sky: [0, 0, 1, 0.35],
  ground: [0, 0.7, 1, 1],
  water: [0, 0.65, 1, 1],
  mountain: [0, 0.25, 1, 0.6],
  building: [0.2, 0.2, 0.8, 0.7],
  foliage: [0, 0, 0.4, 0.7],
};
const CENTRE: Box = [0.3, 0.25, 0.7, 0.75];

export const concepts = signal<Concept[]>([]);

export async function loadConcepts(): Promise<Concept[]> {
  if (!concepts.value.length) concepts.value = await data(api.GET("/api/v1/concepts"));
  return concepts.value;
}

export function lookOf({ concept = "", word, icon }: Subject) {
  if (icon) return { Icon: Shapes, tint: "#c2578a", label: findIcon(icon)?.name ?? "Taught icon" };
  const [Icon, tint] = (Object.hasOwn(LOOKS, concept) && LOOKS[concept]) || OTHER;
  const known = concepts.value
    .flatMap((parent) => [parent, ...parent.children])
    .find(({ name }) => name === concept);
  return { Icon, tint, label: word ?? known?.label ?? concept };
}

export function usualPlace({ concept = "" }: Subject): Box {
  return USUAL_PLACES[concept.split("/")[0] ?? ""] ?? CENTRE;
}
