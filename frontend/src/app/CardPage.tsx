import type { ComponentChildren } from "preact";
import { useTitle } from "../ui/Page";
import logo from "./logo.svg";
import "./shell.css";

/** A page outside the shell, with one centred card: signing in, set-up, invitations. */
export function CardPage({ title, children }: { title: string; children: ComponentChildren }) {
  useTitle(title);
  return (
    <main class="card-page">
      <div class="card stack">
        <span class="brand">
          <img src={logo} alt="" width={32} height={32} /> Tessera
        </span>
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
