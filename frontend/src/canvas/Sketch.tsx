import type { Term } from "../api/types";
import { Crop } from "../photos/Crop";
import { placement } from "./boxes";
import { lookOf, type Subject } from "./looks";
import { findIcon } from "./taughtIcons";

export function Pictogram({ subject }: { subject: Subject }) {
  const { Icon, tint } = lookOf(subject);
  const picture = findIcon(subject.icon)?.picture;
  return (
    <span class="pictogram" style={{ "--tint": tint }}>
      {picture ? <Crop crop={picture} /> : <Icon size={22} />}
    </span>
  );
}

/** A small picture of one canvas. */
export function Sketch({ terms }: { terms: Term[] }) {
  return (
    <span class="sketch">
      {terms.map((term) => {
        const { Icon, tint } = lookOf(term);
        return (
          <span
            key={term}
            class={term.not ? "negated" : ""}
            style={{ ...placement(term.box), "--tint": tint }}
          >
            <Icon size={16} />
          </span>
        );
      })}
    </span>
  );
}
