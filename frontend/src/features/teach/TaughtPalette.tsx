import { libraryVersion } from "../../app/status";
import { PaletteIcon, type Placing } from "../../canvas/Palette";
import { icons } from "../../canvas/taughtIcons";
import { useLoad } from "../../ui/useLoad";
import { loadIcons } from "./icons";

/** As many as the palette is wide. */
const PER_ROW = 8;

export function TaughtPalette(placing: Placing) {
  if (!useLoad(loadIcons, [libraryVersion.value]).data || !icons.value.length) return null;
  const rows = icons.value.flatMap((_, at, all) => (at % PER_ROW ? [] : [all.slice(at, at + PER_ROW)]));
  return (
    <div class="palette">
      {rows.map((row) => (
        <fieldset key={row[0]?.id} aria-label="Your icons" style={{ "--icons": row.length }}>
          {row.map(({ id }) => (
            <PaletteIcon key={id} subject={{ icon: id }} {...placing} />
          ))}
        </fieldset>
      ))}
    </div>
  );
}
