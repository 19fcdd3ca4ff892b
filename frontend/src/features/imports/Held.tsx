import { Lock } from "lucide-preact";
import { api, data } from "../../api/client";
import { libraryChanged, libraryVersion } from "../../app/status";
import { InfoRow } from "../../photos/viewer/InfoRow";
import { confirmAction } from "../../ui/Dialog";
import { count } from "../../ui/format";
import { useLoad } from "../../ui/useLoad";

const WHY = "Google and Apple say in a separate file whether a photo was locked, hidden or deleted.";

/** The photos that wait for their sidecars, or that one `photo` if it does. */
function useHeld(photo?: string, ended?: unknown) {
  const params = { query: { photo } };
  const held = useLoad(
    () => data(api.GET("/api/v1/imports/held", { params })),
    [photo, ended, libraryVersion.value],
  );
  const waiting = held.loading && photo ? 0 : (held.data?.count ?? 0);
  const stop = () =>
    confirmAction(
      `Stop waiting for ${count(waiting, "photo")}?`,
      `${WHY} Without it, anyone who can see your library or the album will see what may have been private.`,
      "Stop waiting",
      () => api.DELETE("/api/v1/imports/held", { params }).then(libraryChanged),
    );
  const button = (
    <button type="button" class="chip" onClick={stop}>
      Stop waiting
    </button>
  );
  return { waiting, button };
}

/** `ended` changes when an import ends. */
export function HeldNotice({ ended }: { ended: unknown }) {
  const { waiting, button } = useHeld(undefined, ended);
  if (!waiting) return null;
  return (
    <div class="notice import-held">
      <Lock size={20} />
      <p class="grow">
        Only you can see {count(waiting, "imported photo")} for now. {WHY} Import the rest of the export to
        bring it in.
      </p>
      {button}
    </div>
  );
}

export function HeldRow({ photo }: { photo: string }) {
  const { waiting, button } = useHeld(photo);
  if (!waiting) return null;
  const detail = "The file that says whether it was private has not been imported.";
  return (
    <InfoRow icon={Lock} title="Only you can see this" detail={detail}>
      {button}
    </InfoRow>
  );
}
