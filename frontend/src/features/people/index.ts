import { UserPlus, UsersRound } from "lucide-preact";
import type { Feature } from "../../app/extensions";
import { allMine } from "../edit/save";
import { PeopleRow, tagPeople } from "./tagging";

const tag = { label: "Tag people", icon: UserPlus, order: 63, when: allMine, run: tagPeople };

export default {
  routes: [
    { path: "/people", page: () => import("./PeoplePage") },
    { path: "/people/:id", page: () => import("./PersonPage") },
  ],
  nav: [{ section: "library", label: "People", icon: UsersRound, href: "/people", order: 12 }],
  selectionActions: [tag],
  viewerActions: [tag],
  infoSections: [{ Component: PeopleRow, order: 30 }],
} satisfies Feature;
