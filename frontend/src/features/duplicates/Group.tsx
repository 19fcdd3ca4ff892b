import { useEffect, useState } from "preact/hooks";
import { api } from "../../api/client";
import type { components } from "../../api/schema";
import { libraryChanged } from "../../app/status";
import { mediaUrl } from "../../photos/scope";
import { openPhoto } from "../../photos/viewer/address";
import { count, formatBytes, formatDate } from "../../ui/format";
import { attempt, toast } from "../../ui/toast";
import { editOf, undoEdits } from "../edit/undo";

export function Group({ photos, best }: components["schemas"]["AlikeGroup"]) {
  const [ticked, setTicked] = useState([best]);
  const [busy, setBusy] = useState(false);
  const going = photos.filter(({ id }) => !ticked.includes(id));
  const heading = `${count(photos.length, "photo")} · ${formatDate(photos[0]?.timeline_at ?? "")}`;

  // The buttons stay off until the list has been loaded again, as a rule without this group.
  useEffect(() => setBusy(false), [photos]);

  const markDistinct = (ids: string[]) =>
    editOf(api.POST("/api/v1/duplicates/keep-all", { body: { ids, kept: true } }));
  const keepAll = async () => {
    const edit = await markDistinct(photos.map(({ id }) => id));
    toast("Kept them all", () => undoEdits([edit]));
  };
  const merge = async () => {
    const body = {
      keep: ticked.includes(best) ? best : (ticked[0] as string),
      ids: going.map(({ id }) => id),
    };
    const edits = [await editOf(api.POST("/api/v1/duplicates/merge", { body }))];
    toast(`Moved ${count(going.length, "photo")} to the trash`, () => undoEdits(edits));
    if (ticked.length > 1) edits.push(await markDistinct(ticked));
  };
  const run = async (action: () => Promise<void>) => {
    setBusy(true);
    await attempt(action);
    libraryChanged();
  };

  return (
    <section class="card alike" aria-busy={busy}>
      <h2>{heading}</h2>
      <div class="alike-photos">
        {photos.map((photo) => (
          <figure key={photo.id} class={ticked.includes(photo.id) ? "kept" : ""}>
            <button type="button" onClick={() => openPhoto(photo.id)}>
              <img src={mediaUrl(photo, "thumbnail")} alt={`Open ${photo.filename}`} loading="lazy" />
              {photo.id === best && <span class="badge">Best</span>}
            </button>
            <label class="check">
              <input
                type="checkbox"
                aria-label={`Keep ${photo.filename}`}
                checked={ticked.includes(photo.id)}
                onChange={({ currentTarget: { checked } }) =>
                  setTicked(checked ? [...ticked, photo.id] : ticked.filter((id) => id !== photo.id))
                }
              />
              <span title={photo.filename}>{photo.filename}</span>
            </label>
            <figcaption class="muted small">
              {photo.width} × {photo.height} · {formatBytes(photo.size)}
            </figcaption>
          </figure>
        ))}
      </div>
      <div class="row">
        <button
          type="button"
          class="button primary"
          disabled={busy || !ticked.length || !going.length}
          onClick={() => run(merge)}
        >
          Keep {ticked.length}, trash {going.length}
        </button>
        <button type="button" class="button" disabled={busy} onClick={() => run(keepAll)}>
          Not duplicates
        </button>
        {busy && <span class="spinner" />}
      </div>
    </section>
  );
}
