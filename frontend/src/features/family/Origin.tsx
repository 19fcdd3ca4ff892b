import { Copy, Inbox } from "lucide-preact";
import { api, data } from "../../api/client";
import type { Tile } from "../../api/types";
import { libraryVersion } from "../../app/status";
import { InfoRow } from "../../photos/viewer/InfoRow";
import { useLoad } from "../../ui/useLoad";

const PLACES = { hidden: "under Hidden", trash: "in the trash" };

/** Why a photo is in the timeline, where that is not plain. */
export function Origin({ photo: { id } }: { photo: Tile }) {
  const { data: origin } = useLoad(
    async () => ({
      id,
      ...(await data(api.GET("/api/v1/photos/{id}/origin", { params: { path: { id } } }))),
    }),
    [id, libraryVersion.value],
  );
  if (origin?.id !== id) return null;
  if (origin.own_copy) {
    const detail = `Yours is ${PLACES[origin.own_copy]}. This one shows for as long as they share it.`;
    return <InfoRow icon={Copy} title="A relative’s copy" detail={detail} />;
  }
  const detail = origin.unapproved && "Only you see it until you approve it.";
  return origin.from_guest ? <InfoRow icon={Inbox} title="Sent by a guest" detail={detail} /> : null;
}
