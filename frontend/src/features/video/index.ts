import type { Feature } from "../../app/extensions";
import "./video.css";

const POLL_MS = 2000;
const watched = new WeakSet<HTMLVideoElement>();

/** A player knows only that it failed. The server can say why, or that the video is on its way. */
async function explainAndWait(video: HTMLVideoElement): Promise<void> {
  const note = Object.assign(document.createElement("p"), { className: "video-note", role: "status" });
  const ask = () => fetch(video.src, { headers: { Range: "bytes=0-0" } }).catch(() => null);
  const say = (text: string) => {
    if (note.textContent !== text) note.textContent = text;
    if (!note.isConnected) video.after(note);
  };
  for (let round = 0; video.isConnected; round++) {
    const reply = await ask();
    if (reply?.ok && reply.status !== 202) {
      if (watched.has(video) && !round)
        return say("This browser cannot play the video. Download it instead.");
      watched.add(video);
      note.remove();
      video.load();
      // The viewer keeps a slide's neighbours in the page, beside the screen.
      const { left, right } = video.getBoundingClientRect();
      if (right > 0 && left < innerWidth) await video.play().catch(() => {});
      return;
    }
    say((await reply?.json().catch(() => null))?.detail ?? "Tessera cannot be reached. Trying again…");
    if (reply && reply.status !== 202 && reply.status < 500) return;
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
  note.remove();
}

// Here rather than in a slot, so that it also serves the guests of a link.
document.addEventListener(
  "error",
  ({ target }) => target instanceof HTMLVideoElement && void explainAndWait(target),
  { capture: true },
);

export default {} satisfies Feature;
