import { ArchiveRestore, ListChecks, LogOut, UserRound, UsersRound } from "lucide-preact";
import { api } from "../../api/client";
import type { Feature } from "../../app/extensions";
import { BackupReminder } from "./BackupReminder";

async function signOut(): Promise<void> {
  await api.DELETE("/api/v1/session");
  location.assign("/");
}

export default {
  routes: [
    { path: "/setup/:token", page: () => import("./SetupPage"), public: true },
    { path: "/reset/:token", page: () => import("./ResetPage"), public: true },
    { path: "/account", page: () => import("./AccountPage") },
    { path: "/users", page: () => import("./UsersPage") },
    { path: "/backups", page: () => import("./BackupsPage") },
    { path: "/queue", page: () => import("./QueuePage") },
  ],
  banners: [{ Component: BackupReminder }],
  nav: [
    { section: "account", label: "Your account", icon: UserRound, href: "/account", order: 10 },
    { section: "account", label: "Users", icon: UsersRound, href: "/users", when: (user) => user.is_admin },
    {
      section: "account",
      label: "Backups",
      icon: ArchiveRestore,
      href: "/backups",
      when: (user) => user.is_admin,
    },
    { section: "account", label: "Background work", icon: ListChecks, href: "/queue", order: 70 },
    { section: "account", label: "Sign out", icon: LogOut, run: signOut, order: 100 },
  ],
} satisfies Feature;
