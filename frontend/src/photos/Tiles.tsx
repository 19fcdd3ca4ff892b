import { useComputed } from "@preact/signals";
import { Check, CirclePlay, Heart, Play } from "lucide-preact";
import { useContext, useRef } from "preact/hooks";
import { formatDuration } from "../ui/format";
import { attempt } from "../ui/toast";
import type { Cell, Row } from "./justify";
import { mediaUrl, ScopeContext } from "./scope";
import type { Selection } from "./selection";
import { openPhoto, photoAddress } from "./viewer/address";
import "./grid.css";

const LONG_PRESS_MS = 450;

/** The photo that an arrow key leads to from `link`. */
function neighbour(link: HTMLElement, key: string): HTMLElement | undefined {
  const links = [...(link.closest(".photo-grid")?.querySelectorAll<HTMLElement>(".tile > a") ?? [])];
  const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
  if (step) return links[links.indexOf(link) + step];
  const direction = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (!direction) return undefined;
  const from = link.getBoundingClientRect();
  const candidates = links.flatMap((other) => {
    const to = other.getBoundingClientRect();
    const down = (to.top - from.top) * direction;
    const across = Math.abs(to.left + to.right - from.left - from.right);
    return down > 1 ? [{ other, cost: down * 100 + across }] : [];
  });
  return candidates.sort((a, b) => a.cost - b.cost)[0]?.other;
}

type TileProps = Cell & { top: number; height: number; selection: Selection };

function GridTile({ tile, left, top, width, height, selection }: TileProps) {
  const { base } = useContext(ScopeContext);
  const selected = useComputed(() => selection.has(tile)).value;
  const press = useRef({ timer: 0, touch: false, held: false }).current;
  const toggle = (extend: boolean) => attempt(() => selection.toggle(tile, extend));
  const release = () => clearTimeout(press.timer);

  const onPointerDown = (event: PointerEvent) => {
    press.touch = event.pointerType === "touch";
    press.held = false;
    if (!press.touch) return;
    press.timer = setTimeout(() => {
      press.held = true;
      void toggle(true);
    }, LONG_PRESS_MS);
  };

  const onClick = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (press.held) return;
    if (selection.active.value || event.shiftKey) void toggle(event.shiftKey);
    else openPhoto(tile.id);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.altKey) return;
    // The actions on a selection are one step back, however many photos lie between.
    const next =
      event.key === "Tab" && event.shiftKey
        ? document.querySelector<HTMLElement>(".selection-bar button")
        : neighbour(event.currentTarget as HTMLElement, event.key);
    if (next || event.key === " ") event.preventDefault();
    if (event.key === " ") void toggle(event.shiftKey);
    next?.focus();
  };

  return (
    <div
      class={selected ? "tile selected" : "tile"}
      data-id={tile.id}
      style={{ width, height, transform: `translate(${left}px, ${top}px)` }}
    >
      <a
        href={photoAddress(tile.id)}
        draggable={false}
        onClick={onClick}
        onKeyDown={onKeyDown}
        onPointerDown={onPointerDown}
        onPointerUp={release}
        onPointerCancel={release}
        onContextMenu={(event) => press.touch && event.preventDefault()}
      >
        <img
          src={mediaUrl(tile, "thumbnail", base)}
          alt={tile.filename}
          decoding="async"
          draggable={false}
          style={{ backgroundColor: tile.color }}
        />
        <span class="tile-marks">
          {tile.note}
          {tile.favourite && <Heart size={15} fill="currentColor" />}
          {tile.has_motion && <CirclePlay size={16} />}
          {tile.kind === "video" && <Play size={14} fill="currentColor" />}
          {tile.kind === "video" && tile.duration != null && formatDuration(tile.duration)}
        </span>
      </a>
      <button
        type="button"
        class="tick"
        tabIndex={-1}
        aria-label={`Select ${tile.filename}`}
        aria-pressed={selected}
        onClick={(event) => toggle(event.shiftKey)}
      >
        <Check size={14} strokeWidth={3} />
      </button>
    </div>
  );
}

export function Tiles({ rows, selection }: { rows: Row[]; selection: Selection }) {
  return (
    <>
      {rows.flatMap(({ cells, top, height }) =>
        cells.map((cell) => (
          <GridTile key={cell.tile.id} {...cell} top={top} height={height} selection={selection} />
        )),
      )}
    </>
  );
}
