import { X } from "lucide-preact";
import { concepts } from "../../canvas/looks";
import { findIcon, type TaughtIcon } from "../../canvas/taughtIcons";
import { Crop } from "../../photos/Crop";
import { IconButton } from "../../ui/IconButton";
import { attempt, toast } from "../../ui/toast";
import { type Example, isLearning, removeExample, undoBoxes } from "./icons";
import "./teach.css";

export function ConceptOptions({ chosen }: { chosen?: string }) {
  return concepts.value.map((parent) => (
    <optgroup key={parent.name} label={parent.label}>
      {[parent, ...parent.children].map(({ name, label }) => (
        <option key={name} value={name} selected={name === chosen}>
          {label}
        </option>
      ))}
    </optgroup>
  ));
}

/** Undefined for a part that has been deleted. */
export function partLabel(part: string): string | undefined {
  const builtIn = concepts.value.flatMap((parent) => [parent, ...parent.children]);
  return findIcon(part)?.name ?? builtIn.find(({ name }) => name === part)?.label;
}

export function Learning({ icon }: { icon: TaughtIcon }) {
  return isLearning(icon) ? <progress aria-label={`Learning ${icon.name}`} value={icon.progress} /> : null;
}

type Props = {
  examples: Example[];
  caption: (example: Example) => string;
};

export function Examples({ examples, caption }: Props) {
  const remove = async (example: Example) => {
    const edit = await removeExample(example);
    toast("Removed the box", () => undoBoxes([edit]));
  };
  return (
    <ul class="examples">
      {examples.map((example) => (
        <li key={example.id}>
          <Crop crop={example} />
          <span class="small">{caption(example)}</span>
          <IconButton
            icon={X}
            label={`Remove box: ${caption(example)}`}
            onClick={() => attempt(() => remove(example))}
          />
        </li>
      ))}
    </ul>
  );
}
