const RETRY_MS = 3000;
const BEING_PREPARED = 202;

/** A <video> tells no reason for failing. Ask the server, and try again while it converts the file. */
export function explainErrors(video: HTMLVideoElement): void {
  const note = Object.assign(document.createElement("p"), { className: "video-note", role: "status" });
  let retried = false;
  video.addEventListener("loadeddata", () => note.remove());
  video.addEventListener("error", async () => {
    const reply = await fetch(video.src, { headers: { Range: "bytes=0-0" } }).catch(() => undefined);
    const body = await reply?.json().catch(() => undefined);
    const preparing = reply?.status === BEING_PREPARED;
    // The conversion may have ended between the video's request and this one.
    const justReady = reply?.ok && !preparing && !retried;
    if (justReady) retried = true;
    else note.textContent = body?.detail ?? "This video cannot be played here. Download it instead.";
    video.after(note);
    if (!preparing && !justReady) return;
    setTimeout(() => {
      if (!video.isConnected) return;
      video.preload = "auto";
      video.load();
    }, RETRY_MS);
  });
}
