import { Maximize, Pause, Play, SkipBack, SkipForward, X } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Tile } from "../../api/types";
import { navigate, withParam } from "../../app/address";
import { type FetchPage, useResults } from "../../photos/results";
import { mediaUrl } from "../../photos/scope";
import { useModal } from "../../ui/Dialog";
import { formatDate } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { ErrorNotice, Loading } from "../../ui/Page";
import { useListener, useShortcuts } from "../../ui/useListener";
import { MusicButton } from "./MusicButton";
import "./slideshow.css";

const SECONDS = [2, 5, 10, 20];
const IDLE_MS = 3000;
const LOOKAHEAD = 10;

type SlideProps = {
  tile: Tile;
  base: string;
  playing: boolean;
  muted: boolean;
  seconds: number;
  onDone: () => void;
};

/** A photo's time counts from when it has loaded. A video plays to its end. */
function Slide({ tile, base, playing, muted, seconds, onDone }: SlideProps) {
  const [state, setState] = useState<"loading" | "shown" | "failed">("loading");
  const video = useRef<HTMLVideoElement>(null);
  const moving = tile.kind === "video" && state !== "failed";
  useEffect(() => {
    if (!playing) return video.current?.pause();
    if (moving)
      return void video.current?.play().catch((error) => error.name === "AbortError" || setState("failed"));
    if (state === "loading") return;
    const timer = setTimeout(onDone, seconds * 1000);
    return () => clearTimeout(timer);
  }, [playing, state, seconds]);

  const onError = () => setState("failed");
  if (moving) {
    const [src, poster] = [mediaUrl(tile, "video", base), mediaUrl(tile, "preview", base)];
    return (
      <video
        ref={video}
        class="slide shown"
        {...{ src, poster, muted, onError }}
        playsInline
        onEnded={onDone}
      />
    );
  }
  // An offline photo still has its thumbnail.
  const src = mediaUrl(tile, state === "failed" ? "thumbnail" : "preview", base);
  const onLoad = () => setState((was) => (was === "loading" ? "shown" : was));
  return (
    <img
      class={state === "loading" ? "slide" : "slide shown"}
      alt={tile.filename}
      {...{ src, onLoad, onError }}
    />
  );
}

/** Keeps the screen on, and lets Back end the show. */
function useStage(onClosed: () => void): void {
  useEffect(() => {
    navigate(withParam("slideshow", "on"));
    const lock = navigator.wakeLock?.request().catch(() => undefined);
    return () => {
      void lock?.then((held) => held?.release());
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, []);
  useListener("popstate", () => new URLSearchParams(location.search).has("slideshow") || onClosed());
}

export function Slideshow({
  source,
  base,
  onClosed,
}: {
  source: FetchPage;
  base: string;
  onClosed: () => void;
}) {
  const dialog = useModal();
  const stage = useRef<HTMLDivElement>(null);
  const results = useResults({}, source);
  const [{ index, from, turn }, setPosition] = useState({ index: 0, from: -1, turn: 0 });
  const [playing, setPlaying] = useState(true);
  const [seconds, setSeconds] = useState(5);
  const [music, setMusic] = useState(false);
  const [idle, setIdle] = useState(false);
  const timer = useRef(0);
  const { tiles } = results;
  const [tile, previous, upcoming] = [tiles[index], tiles[from], tiles[index + 1]];
  useStage(onClosed);

  const step = (by: number) =>
    setPosition(({ index, turn }) => {
      const length = results.tiles.length || 1;
      return { index: (index + by + length) % length, from: index, turn: turn + 1 };
    });
  const wake = () => {
    setIdle(false);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setIdle(true), IDLE_MS);
  };
  useEffect(wake, []);
  useEffect(() => {
    if (index > tiles.length - LOOKAHEAD) results.more();
    if (upcoming) new Image().src = mediaUrl(upcoming, "preview", base);
  }, [index, upcoming]);
  useShortcuts((event) => {
    wake();
    if (event.key === "ArrowRight") step(1);
    if (event.key === "ArrowLeft") step(-1);
    if (event.key === " " && !(event.target as Element).closest("button")) setPlaying(!playing);
  }, dialog);

  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : stage.current?.requestFullscreen();
  return (
    <dialog
      ref={dialog}
      class="slideshow whole-screen"
      aria-label="Slideshow"
      onCancel={(event) => {
        event.preventDefault();
        history.back();
      }}
    >
      <div
        ref={stage}
        class={idle && playing ? "slideshow-stage idle" : "slideshow-stage"}
        tabIndex={-1}
        onPointerMove={wake}
        onPointerDown={wake}
      >
        {previous && <img class="slide" src={mediaUrl(previous, "preview", base)} alt="" />}
        {tile && (
          <Slide key={turn} {...{ tile, base, playing, seconds }} muted={music} onDone={() => step(1)} />
        )}
        {results.error.value ? (
          <ErrorNotice message={results.error.value} retry={() => results.refresh()} />
        ) : (
          !tile && <Loading />
        )}
        <div class="slideshow-bar">
          <p>{tile?.taken_local && formatDate(tile.taken_local)}</p>
          <IconButton icon={SkipBack} label="Previous photo" data-repeats onClick={() => step(-1)} />
          <IconButton
            icon={playing ? Pause : Play}
            label={playing ? "Pause" : "Play"}
            onClick={() => setPlaying(!playing)}
          />
          <IconButton icon={SkipForward} label="Next photo" data-repeats onClick={() => step(1)} />
          <select
            aria-label="Seconds a photo"
            value={seconds}
            onChange={(event) => setSeconds(Number(event.currentTarget.value))}
          >
            {SECONDS.map((choice) => (
              <option key={choice} value={choice}>
                {choice} s
              </option>
            ))}
          </select>
          <MusicButton playing={playing} onChange={setMusic} />
          {document.fullscreenEnabled && (
            <IconButton icon={Maximize} label="Full screen" onClick={fullScreen} />
          )}
          <IconButton icon={X} label="End the slideshow" onClick={() => history.back()} />
        </div>
      </div>
    </dialog>
  );
}
