import { useContext, useEffect, useRef } from "preact/hooks";
import type { Tile } from "../../api/types";
import { libraryVersion } from "../../app/status";
import { toast } from "../../ui/toast";
import { useLoad } from "../../ui/useLoad";
import { ScopeContext } from "../scope";
import { closePhoto, switchPhoto, usePhotoId } from "./address";
import { fetchPhoto } from "./fetchPhoto";
import Viewer from "./Viewer";

type Props = {
  /** The photos to step through. */
  tiles: Tile[];
  onShow?: (tile: Tile) => unknown;
  /** Gets the photo that was looked at last. */
  onClosed?: (id: string) => void;
};

/** Shows the photo that the address names, if it names one. Mount one on a page. */
export function PhotoViewer({ onClosed, ...props }: Props) {
  const id = usePhotoId();
  const lastId = useRef(id);
  useEffect(() => {
    if (!id && lastId.current) onClosed?.(lastId.current);
    lastId.current = id;
  });
  return id ? <OpenPhoto id={id} {...props} /> : null;
}

function OpenPhoto({ id, tiles, onShow }: Omit<Props, "onClosed"> & { id: string }) {
  const { guest } = useContext(ScopeContext);
  const listed = tiles.some((tile) => tile.id === id);
  const lastList = useRef<Tile[]>([]);
  if (listed) lastList.current = tiles;
  // The photo has left the list, as after deleting it; its neighbour takes its place.
  const leftAt = listed ? -1 : lastList.current.findIndex((tile) => tile.id === id);
  const linked = !listed && leftAt < 0;

  const single = useLoad(async () => {
    if (!linked) return undefined;
    if (guest) throw new Error("This photo is no longer shared.");
    return fetchPhoto(id);
  }, [linked && id, libraryVersion.value]);

  useEffect(() => {
    if (!single.error) return;
    toast(single.error);
    closePhoto();
  }, [single.error]);

  useEffect(() => {
    if (leftAt < 0) return;
    const heir = lastList.current[leftAt + 1] ?? lastList.current[leftAt - 1];
    const listedAt = lastList.current[leftAt]?.timeline_at;
    let wanted = true;
    void (guest ? Promise.resolve(undefined) : fetchPhoto(id).catch(() => undefined)).then((now) => {
      if (!wanted) return;
      lastList.current = lastList.current.filter((tile) => tile.id !== id);
      // A new date only moves it, and the next edit must still reach the same photo.
      if (now && now.timeline_at !== listedAt) single.reload();
      else if (heir) switchPhoto(heir.id);
      else closePhoto();
    });
    return () => {
      wanted = false;
    };
  }, [leftAt, id]);

  const shown = useRef<{ tiles: Tile[]; tile: Tile }>();
  const list: Tile[] = listed ? tiles : linked && single.data ? [single.data] : [];
  const tile = list.find((candidate) => candidate.id === id);
  if (tile) shown.current = { tiles: list, tile };

  useEffect(() => void (tile && onShow?.(tile)), [tile?.id]);

  return shown.current ? <Viewer {...shown.current} /> : null;
}
