import "./ui/base.css";
import "./ui/controls.css";
import { render } from "preact";
import { App } from "./app/App";
import { type Feature, register } from "./app/extensions";

const features = import.meta.glob<Feature>("./features/*/index.ts*", { eager: true, import: "default" });
register(Object.values(features));
render(<App />, document.getElementById("app") as HTMLElement);
