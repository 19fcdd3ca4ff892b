import { Compass } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { LocationProvider, lazy, Route, Router, useLocation } from "preact-iso";
import { exec } from "preact-iso/router";
import { Dialogs } from "../ui/Dialog";
import { EmptyState, Loaded } from "../ui/Page";
import { Toasts } from "../ui/toast";
import { useLoad } from "../ui/useLoad";
import { extensions } from "./extensions";
import { Shell } from "./Shell";
import { SignIn } from "./SignIn";
import { loadSession, user } from "./session";

function NotFound() {
  return (
    <EmptyState icon={Compass} title="There is no such page">
      <a class="button primary" href="/">
        Go to your photos
      </a>
    </EmptyState>
  );
}

function Pages() {
  const { path } = useLocation();
  const routes = useMemo(
    () => extensions("routes").map((route) => ({ ...route, component: lazy(route.page) })),
    [],
  );
  const router = (
    <Router>
      {routes.map((route) => (
        <Route key={route.path} path={route.path} component={route.component} />
      ))}
      <Route default component={NotFound} />
    </Router>
  );
  if (routes.find((route) => exec(path, route.path))?.public) return router;
  return user.value ? <Shell user={user.value}>{router}</Shell> : <SignIn />;
}

export function App() {
  const started = useLoad(() => loadSession().then(() => true), []);
  return (
    <LocationProvider>
      <Loaded state={started}>{() => <Pages />}</Loaded>
      <Dialogs />
      <Toasts />
    </LocationProvider>
  );
}
