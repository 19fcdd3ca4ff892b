import PhotoSwipe, { type SlideData } from "photoswipe";
import "photoswipe/style.css";
import type { MutableRef } from "preact/hooks";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import type { Tile } from "../../api/types";
import { mediaUrl, ScopeContext } from "../scope";
import { closePhoto, switchPhoto } from "./address";
import { explainErrors } from "./videoErrors";

const PREVIEW_SIDE = 2048;

function slideOf(tile: Tile, base: string): SlideData {
  // Small photos are enlarged to fill the screen like any other.
  const scale = Math.max(PREVIEW_SIDE, innerWidth) / Math.max(tile.width, tile.height);
  return {
    type: tile.kind === "video" ? "video" : "image",
    src: mediaUrl(tile, "preview", base),
    msrc: mediaUrl(tile, "thumbnail", base),
    width: tile.width * scale,
    height: tile.height * scale,
    alt: tile.filename,
    tile,
  };
}

function playVideos(gallery: PhotoSwipe, base: string): void {
  const videoOf = (content: { element?: HTMLElement }) => content.element?.querySelector("video");
  gallery.on("contentLoad", (event) => {
    const { content } = event;
    if (content.type !== "video") return;
    event.preventDefault();
    const video = Object.assign(document.createElement("video"), {
      src: mediaUrl(content.data.tile, "video", base),
      poster: content.data.src,
      controls: true,
      playsInline: true,
      preload: "none",
    });
    content.element = Object.assign(document.createElement("div"), { className: "pswp__content" });
    content.element.append(video);
    explainErrors(video);
  });
  // Where the browser refuses to start by itself, the controls are there.
  gallery.on(
    "contentActivate",
    ({ content }) =>
      void videoOf(content)
        ?.play()
        .catch(() => {}),
  );
  gallery.on("contentDeactivate", ({ content }) => videoOf(content)?.pause());
  // Dragging along the controls seeks, and must not swipe.
  gallery.on("pointerDown", (event) => {
    const { target, clientY } = event.originalEvent;
    if (target instanceof HTMLVideoElement && clientY > target.getBoundingClientRect().bottom - 72) {
      event.preventDefault();
    }
  });
}

function createGallery(stage: HTMLElement, tiles: Tile[], index: number, base: string, onTap: () => void) {
  const gallery = new PhotoSwipe({
    index,
    appendToEl: stage,
    getViewportSizeFn: () => ({ x: stage.clientWidth, y: stage.clientHeight }),
    showHideAnimationType: "none",
    bgOpacity: 1,
    loop: false,
    wheelToZoom: true,
    secondaryZoomLevel: (zoom) => zoom.fit * 2.5,
    bgClickAction: false,
    tapAction: onTap,
    errorMsg: "This photo cannot be loaded. Check the connection and try again.",
    // The dialog around it brings the buttons, the keys and the handling of focus.
    trapFocus: false,
    returnFocus: false,
    close: false,
    zoom: false,
    counter: false,
    arrowPrev: false,
    arrowNext: false,
  });
  gallery.on("keydown", (event) => event.preventDefault());
  gallery.addFilter("numItems", () => tiles.length);
  gallery.addFilter("itemData", (item, at) => (tiles[at] ? slideOf(tiles[at], base) : item));
  gallery.addFilter("placeholderSrc", (_, content) => content.data.msrc ?? false);
  playVideos(gallery, base);
  gallery.init();
  gallery.element?.removeAttribute("role");
  return gallery;
}

/** Names a photo and its two neighbours, as they are displayed. */
function surroundings(tiles: Tile[], index: number): string {
  return [-1, 0, 1].map((step) => `${tiles[index + step]?.id}:${tiles[index + step]?.revision}`).join();
}

type Props = { tiles: Tile[]; index: number; gallery: MutableRef<PhotoSwipe | undefined>; onTap: () => void };

/** Zooming, swiping and preloading, by PhotoSwipe. */
export function Slides({ tiles, index, gallery, onTap }: Props) {
  const { base } = useContext(ScopeContext);
  const stage = useRef<HTMLDivElement>(null);
  const running = useRef<{ tiles: Tile[]; stop: () => void }>();

  // PhotoSwipe cannot take a new list. It starts afresh only when the difference would show.
  useLayoutEffect(() => {
    const at = gallery.current?.currIndex ?? 0;
    if (running.current && surroundings(running.current.tiles, at) === surroundings(tiles, index)) return;
    running.current?.stop();
    const created = createGallery(stage.current as HTMLElement, tiles, index, base, onTap);
    created.on("change", () => switchPhoto((tiles[created.currIndex] as Tile).id));
    created.on("close", closePhoto);
    gallery.current = created;
    const stop = () => {
      created.off("close", closePhoto);
      created.element?.remove();
      created.destroy();
    };
    running.current = { tiles, stop };
  });

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => gallery.current?.updateSize());
    observer.observe(stage.current as HTMLElement);
    return () => {
      observer.disconnect();
      running.current?.stop();
    };
  }, [gallery]);

  return <div ref={stage} class="viewer-slides" />;
}
