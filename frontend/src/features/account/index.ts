import { LogOut } from "lucide-preact";
import { api } from "../../api/client";
import type { Feature } from "../../app/extensions";

async function signOut(): Promise<void> {
  await api.DELETE("/api/v1/session");
  location.assign("/");
}

export default {
  routes: [{ path: "/setup/:token", page: () => import("./SetupPage"), public: true }],
  nav: [{ section: "account", label: "Sign out", icon: LogOut, run: signOut, order: 100 }],
} satisfies Feature;
