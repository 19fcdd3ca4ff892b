import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { messageOf } from "../../api/client";
import type { Photo } from "../../api/types";
import { ErrorNotice } from "../../ui/Page";
import { toast } from "../../ui/toast";
import { saveChange } from "./save";

type Draft = { text: string; state: "typed" | "sending" | "saved" | "failed"; error?: string };

/** By photo, so that words which could not be saved are still there after stepping away and back. */
const drafts = signal<Record<string, Draft | undefined>>({});

function setDraft(photo: Photo, draft?: Draft): void {
  drafts.value = { ...drafts.value, [photo.id]: draft };
}

async function save(photo: Photo): Promise<void> {
  const draft = drafts.value[photo.id];
  if (draft?.state !== "typed" && draft?.state !== "failed") return;
  const sending: Draft = { text: draft.text, state: "sending" };
  const settle = (outcome: Partial<Draft>) => {
    if (drafts.value[photo.id] === sending) setDraft(photo, { ...sending, ...outcome });
  };
  setDraft(photo, sending);
  try {
    await saveChange([photo], { caption: draft.text.trim() }, "Caption saved");
    settle({ state: "saved" });
  } catch (error) {
    settle({ state: "failed", error: messageOf(error) });
    // The field may be out of sight by now.
    toast(`The caption of ${photo.filename} was not saved.`);
  }
}

function forgetIfSaved(photo: Photo): void {
  if (drafts.value[photo.id]?.state === "saved") setDraft(photo);
}

function CaptionField({ photo }: { photo: Photo }) {
  const draft = drafts.value[photo.id];
  // Saved words stay until the photo has been loaded again.
  useLayoutEffect(() => forgetIfSaved(photo), [photo]);
  // A field that is removed, as by a swipe to the next photo, gets no blur event.
  useEffect(
    () => () => {
      if (drafts.value[photo.id]?.state === "typed") void save(photo);
    },
    [photo.id],
  );

  const onKeyDown = (event: KeyboardEvent) => {
    const enter = event.key === "Enter" && !event.shiftKey && !event.isComposing;
    if (!enter && event.key !== "Escape") return;
    event.preventDefault();
    const field = event.currentTarget as HTMLElement;
    if (!enter) return field.blur();
    // After a failure the focus stays, so that Enter sends it again.
    void save(photo).then(() => ["saved", undefined].includes(drafts.value[photo.id]?.state) && field.blur());
  };
  return (
    <>
      <textarea
        class="caption"
        aria-label="Caption"
        aria-invalid={draft?.state === "failed"}
        placeholder="Add a caption"
        maxLength={10_000}
        value={draft?.text ?? photo.caption ?? ""}
        onInput={({ currentTarget }) => setDraft(photo, { text: currentTarget.value, state: "typed" })}
        onBlur={() => save(photo)}
        onKeyDown={onKeyDown}
      />
      {draft?.error && <ErrorNotice message={`Not saved. ${draft.error}`} retry={() => save(photo)} />}
    </>
  );
}

export function Caption({ photo }: { photo: Photo }) {
  if (photo.mine) return <CaptionField photo={photo} />;
  return photo.caption ? <p class="caption">{photo.caption}</p> : null;
}
