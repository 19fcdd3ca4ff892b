import type { RefObject } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Tile } from "../api/types";
import type { PhotoAction } from "../app/extensions";
import { IconButton } from "../ui/IconButton";
import { Menu } from "../ui/Menu";
import { attempt } from "../ui/toast";
import { useShortcuts } from "../ui/useListener";
import { ScopeContext } from "./scope";

/** As many buttons as fit on a phone; the rest go into the menu. */
const PHONE_BUTTONS = 4;

type Props = { actions: PhotoAction[]; tiles: Tile[]; onDone?: () => void; within?: RefObject<Element> };

/** The buttons, menu and shortcuts of the actions that apply to some photos. */
export function Actions({ actions, tiles, onDone, within }: Props) {
  const scope = useContext(ScopeContext);
  const [running, setRunning] = useState(0);
  const busy = running > 0;
  const offered = actions.filter(
    (action) => (!scope.guest || action.guests) && (action.when?.(tiles, scope) ?? true),
  );
  const buttons = offered
    .filter((action) => action.primary)
    .slice(0, innerWidth < 600 ? PHONE_BUTTONS : undefined);
  const others = offered.filter((action) => !buttons.includes(action));

  const run = async (action: PhotoAction) => {
    if (busy && !action.addsUp) return;
    setRunning((count) => count + 1);
    const outcome = await attempt(() => action.run(tiles, scope));
    setRunning((count) => count - 1);
    if (outcome !== false) onDone?.();
  };

  useShortcuts((event) => {
    const action = offered.find(({ shortcut }) => shortcut === event.key);
    if (!action || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    event.preventDefault();
    void run(action);
  }, within);

  return (
    <div class="photo-actions" aria-busy={busy}>
      {busy && <span class="spinner" />}
      {buttons.map((action) => (
        <IconButton
          key={action.label}
          icon={action.icon}
          label={action.label}
          aria-pressed={action.active?.(tiles)}
          onClick={() => run(action)}
        />
      ))}
      {others.length > 0 && (
        <Menu label="More actions" items={others.map((action) => ({ ...action, run: () => run(action) }))} />
      )}
    </div>
  );
}
