import type { ComponentChildren } from "preact";
import type { Tile } from "../api/types";
import { mediaUrl } from "../photos/scope";
import "./stage.css";

type Props = { tile: Tile; children?: ComponentChildren; onPointerDown?: (event: PointerEvent) => void };

/** A photo at its own proportions, so that children can be placed on it by fractions. */
export function PhotoStage({ tile, children, onPointerDown }: Props) {
  const backgroundImage = `url("${mediaUrl(tile, "thumbnail")}")`;
  return (
    <div
      class="photo-stage"
      style={{ "--ratio": tile.width / tile.height, backgroundImage }}
      onPointerDown={onPointerDown}
    >
      <img key={tile.id} src={mediaUrl(tile, "preview")} alt={tile.filename} />
      {children}
    </div>
  );
}
