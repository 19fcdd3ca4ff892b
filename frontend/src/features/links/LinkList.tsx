import { Link2Off, Pencil, Plus } from "lucide-preact";
import { api, data } from "../../api/client";
import type { Tile } from "../../api/types";
import { libraryChanged, libraryVersion } from "../../app/status";
import { CopyField } from "../../ui/CopyField";
import { confirmAction, Dialog, openDialog } from "../../ui/Dialog";
import { formatBytes, formatDate, formatInstantDate } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { Loaded } from "../../ui/Page";
import { attempt } from "../../ui/toast";
import { useLoad } from "../../ui/useLoad";
import { type Album, addPhotos, at } from "../albums/album";
import { newAlbum } from "../albums/dialogs";
import { askOptions, type Link } from "./options";
import "./links.css";

const fetchLinks = async (album?: Album) =>
  (await data(api.GET("/api/v1/links"))).filter((link) => !album || link.album === album.id);

const createLink = (album: Album) =>
  askOptions(undefined, (body) =>
    api.POST("/api/v1/albums/{album_id}/links", { params: at(album.id), body }).then((reply) => {
      libraryChanged();
      return reply;
    }),
  );

function describe({ expires_at, upload_quota_bytes: quota, ...link }: Link): string {
  const parts = [
    expires_at &&
      `${new Date(expires_at) < new Date() ? "Expired on" : "Until"} ${formatInstantDate(expires_at)}`,
    link.has_password && "Password",
    link.download ? (link.originals ? "Downloads with places" : "Downloads") : "View only",
    quota && `Uploads: ${formatBytes(link.uploaded_bytes)} of ${formatBytes(quota)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

function LinkLine({ link, named }: { link: Link; named: boolean }) {
  const params = { path: { link_id: link.id } };
  const change = () =>
    askOptions(link, (body) => api.PATCH("/api/v1/links/{link_id}", { params, body }).then(libraryChanged));
  const revoke = async () => {
    if (!(await confirmAction("Revoke this link?", "It stops working for everyone, at once.", "Revoke")))
      return;
    await api.DELETE("/api/v1/links/{link_id}", { params });
    libraryChanged();
  };
  return (
    <div class="link-line">
      {named && <a href={`/albums/${link.album}`}>{link.album_name}</a>}
      <p class="small">{describe(link)}</p>
      <CopyField label="Link" value={location.origin + link.path}>
        <IconButton icon={Pencil} label="Change link" onClick={change} />
        <IconButton icon={Link2Off} label="Revoke link" onClick={() => attempt(revoke)} />
      </CopyField>
    </div>
  );
}

/** The links of one album, or of all the user's. */
export function LinkList({ album }: { album?: Album }) {
  const links = useLoad(() => fetchLinks(album), [libraryVersion.value]);
  const none = album
    ? "This album has no link."
    : "You have no links. Open an album and choose “Share by link”.";
  return (
    <div class="stack">
      <Loaded state={links}>
        {(all) =>
          all.length ? (
            all.map((link) => <LinkLine key={link.id} link={link} named={!album} />)
          ) : (
            <p class="muted">{none}</p>
          )
        }
      </Loaded>
      {album && (
        <button type="button" class="button" onClick={() => createLink(album)}>
          <Plus size={18} /> New link
        </button>
      )}
    </div>
  );
}

export async function showLinks(album: Album): Promise<void> {
  if (!(await fetchLinks(album)).length && !(await createLink(album))) return;
  await openDialog((close) => (
    <Dialog title="Share by link" onClose={close}>
      <LinkList album={album} />
    </Dialog>
  ));
}

/** A link shows an album, so loose photos get one. */
export async function sharePhotos(tiles: Tile[]): Promise<boolean> {
  const album = await newAlbum(tiles[0] && formatDate(tiles[0].timeline_at));
  if (!album) return false;
  await addPhotos(album, tiles);
  libraryChanged();
  await showLinks(album);
  return true;
}
