import { Bell, MessageCircle, Users } from "lucide-preact";
import type { Feature } from "../../app/extensions";
import { Dialog, openDialog } from "../../ui/Dialog";
import { approveForLibrary, GUEST_PHOTOS } from "./guestPhotos";
import { hasNews, relatives, unseen, WatchFamily } from "./household";
import { Origin } from "./Origin";
import { OwnerSwitch } from "./OwnerSwitch";
import { Reactions } from "./Reactions";

const hasCompany = () => relatives.value.length > 0 || hasNews.value;

export default {
  routes: [
    { path: "/family", page: () => import("./FamilyPage") },
    { path: "/new", page: () => import("./NewsPage") },
    { path: GUEST_PHOTOS, page: () => import("./GuestPhotosPage") },
    { path: "/join/:token", page: () => import("./JoinPage"), public: true },
  ],
  nav: [
    {
      section: "main",
      label: "New for you",
      icon: Bell,
      href: "/new",
      order: 70,
      when: hasCompany,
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
    { Component: Origin, order: 89 },
    {
      Component: ({ photo }) => <Reactions key={photo.id} photo={photo} inPanel />,
      order: 90,
    },
  ],
  selectionActions: [approveForLibrary],
  viewerActions: [
    approveForLibrary,
    {
      label: "Comments and likes",
      icon: MessageCircle,
      primary: true,
      order: 25,
      when: (_, { query }) => hasCompany() && !query.trashed,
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
