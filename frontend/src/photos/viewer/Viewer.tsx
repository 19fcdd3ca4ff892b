import { signal } from "@preact/signals";
import { ArrowLeft, ChevronLeft, ChevronRight, CirclePlay, Info } from "lucide-preact";
import type PhotoSwipe from "photoswipe";
import { useContext, useRef, useState } from "preact/hooks";
import type { Tile } from "../../api/types";
import { extensions } from "../../app/extensions";
import { useModal } from "../../ui/Dialog";
import { formatDate } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { Toasts } from "../../ui/toast";
import { useShortcuts } from "../../ui/useListener";
import { Actions } from "../Actions";
import { mediaUrl, ScopeContext } from "../scope";
import { closePhoto } from "./address";
import { InfoPanel } from "./InfoPanel";
import { Slides } from "./Slides";
import "./viewer.css";

const infoOpen = signal(false);

export default function Viewer({ tiles, tile }: { tiles: Tile[]; tile: Tile }) {
  const { base, guest } = useContext(ScopeContext);
  const dialog = useModal();
  const gallery = useRef<PhotoSwipe>();
  const [bare, setBare] = useState(false);
  const [movingId, setMovingId] = useState<string>();
  const index = tiles.indexOf(tile);
  const moving = movingId === tile.id;
  const stopMoving = () => setMovingId(undefined);
  const toggleInfo = () => {
    infoOpen.value = !infoOpen.value;
  };

  useShortcuts((event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLVideoElement) return;
    const act = {
      ArrowLeft: () => gallery.current?.prev(),
      ArrowRight: () => gallery.current?.next(),
      z: () => gallery.current?.toggleZoom(),
      i: toggleInfo,
    }[event.key];
    act?.();
  }, dialog);

  return (
    <dialog
      ref={dialog}
      class="viewer whole-screen"
      aria-label={tile.filename}
      onCancel={(event) => {
        event.preventDefault();
        closePhoto();
      }}
    >
      <div class={bare ? "viewer-stage bare" : "viewer-stage"}>
        <div class="viewer-bar">
          <IconButton icon={ArrowLeft} label="Back" onClick={closePhoto} />
          <p class="grow">
            <span class="wide-only">{tile.taken_local && formatDate(tile.taken_local)}</span>
          </p>
          {tile.has_motion && (
            <IconButton
              icon={CirclePlay}
              label="Play motion"
              aria-pressed={moving}
              onClick={() => setMovingId(moving ? undefined : tile.id)}
            />
          )}
          {!guest && (
            <IconButton icon={Info} label="Information" aria-expanded={infoOpen.value} onClick={toggleInfo} />
          )}
          <Actions actions={extensions("viewerActions")} tiles={[tile]} within={dialog} />
        </div>
        <Slides tiles={tiles} index={index} gallery={gallery} onTap={() => setBare((was) => !was)} />
        {moving && (
          // biome-ignore lint/a11y/useMediaCaption: a family's own clips have no captions
          <video
            class="viewer-motion"
            src={mediaUrl(tile, "video", base)}
            autoplay
            playsInline
            onEnded={stopMoving}
            onError={stopMoving}
          />
        )}
        {index > 0 && (
          <IconButton
            class="icon-button viewer-step previous"
            icon={ChevronLeft}
            label="Previous photo"
            data-repeats
            onClick={() => gallery.current?.prev()}
          />
        )}
        {index < tiles.length - 1 && (
          <IconButton
            class="icon-button viewer-step next"
            icon={ChevronRight}
            label="Next photo"
            data-repeats
            onClick={() => gallery.current?.next()}
          />
        )}
      </div>
      {infoOpen.value && !guest && <InfoPanel key={tile.id} id={tile.id} onClose={toggleInfo} />}
      <Toasts />
    </dialog>
  );
}
