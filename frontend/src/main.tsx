import "./ui/base.css";
import "./ui/controls.css";
import { render } from "preact";
import { App } from "./app/App";
import { type Feature, register } from "./app/extensions";
import { ignoreRepeatedPresses } from "./ui/repeats";
import { toast } from "./ui/toast";

const features = import.meta.glob<Feature>("./features/*/index.ts*", { eager: true, import: "default" });
register(Object.values(features));
addEventListener("vite:preloadError", () =>
  toast("This page could not be loaded. Check the connection and reload."),
);
ignoreRepeatedPresses();
render(<App />, document.getElementById("app") as HTMLElement);
