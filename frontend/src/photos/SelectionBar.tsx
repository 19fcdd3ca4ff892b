import { X } from "lucide-preact";
import { extensions } from "../app/extensions";
import { IconButton } from "../ui/IconButton";
import { useShortcuts } from "../ui/useListener";
import { Actions } from "./Actions";
import type { Selection } from "./selection";

export function SelectionBar({ selection }: { selection: Selection }) {
  const clear = () => selection.clear();
  useShortcuts((event) => event.key === "Escape" && clear());
  const tiles = [...selection.tiles.value.values()];
  if (!tiles.length) return null;
  return (
    <section class="selection-bar" aria-label="Selection">
      <IconButton icon={X} label="Clear selection" onClick={clear} />
      <p class="grow" role="status">
        {tiles.length.toLocaleString()} selected
      </p>
      <Actions actions={extensions("selectionActions")} tiles={tiles} onDone={clear} />
    </section>
  );
}
