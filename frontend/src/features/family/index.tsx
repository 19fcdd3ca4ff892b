import { Bell, MessageCircle, Users } from "lucide-preact";
import type { Feature } from "../../app/extensions";
import { Dialog, openDialog } from "../../ui/Dialog";
import { relatives, unseen, WatchFamily } from "./household";
import { OwnerSwitch } from "./OwnerSwitch";
import { Reactions } from "./Reactions";

const hasRelatives = () => relatives.value.length > 0;

export default {
  routes: [
    { path: "/family", page: () => import("./FamilyPage") },
    { path: "/new", page: () => import("./NewsPage") },
    { path: "/join/:token", page: () => import("./JoinPage"), public: true },
  ],
  nav: [
    {
      section: "main",
      label: "New for you",
      icon: Bell,
      href: "/new",
      order: 70,
      when: hasRelatives,
      badge: () => unseen.value,
    },
    { section: "main", label: "Family", icon: Users, href: "/family", order: 71 },
  ],
  overlays: [{ Component: WatchFamily }],
  timelineToolbar: [
    { Component: (props) => <OwnerSwitch value={props.filters} onChange={props.setFilters} />, order: 10 },
  ],
  aboveResults: [
    { Component: (props) => <OwnerSwitch value={props.query} onChange={props.setQuery} />, order: 90 },
  ],
  infoSections: [
    { Component: ({ photo }) => (hasRelatives() ? <Reactions photo={photo} /> : null), order: 90 },
  ],
  viewerActions: [
    {
      label: "Comments and likes",
      icon: MessageCircle,
      primary: true,
      order: 25,
      when: (_, { query }) => hasRelatives() && !query.trashed,
      run: ([photo]) =>
        photo &&
        void openDialog((close) => (
          <Dialog title="Comments and likes" onClose={close}>
            <Reactions photo={photo} />
          </Dialog>
        )),
    },
  ],
} satisfies Feature;
