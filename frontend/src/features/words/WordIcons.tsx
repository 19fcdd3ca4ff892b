import { Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { status } from "../../app/status";
import type { Placing } from "../../canvas/Palette";

/** Turns any word into an icon on the canvas. */
export function WordIcons({ onPlace }: Placing) {
  const [word, setWord] = useState("");
  if (!status.value?.words) return null;
  return (
    <form
      class="word-icon"
      onSubmit={(event) => {
        event.preventDefault();
        if (word.trim()) onPlace({ word: word.trim() });
        setWord("");
      }}
    >
      <input
        class="grow"
        aria-label="Any word as an icon"
        placeholder="Any word as an icon: dog, cake, red car"
        autocomplete="off"
        maxLength={100}
        value={word}
        onInput={(event) => setWord(event.currentTarget.value)}
      />
      <button type="submit" class="chip" disabled={!word.trim()}>
        <Plus size={16} /> Place
      </button>
    </form>
  );
}
