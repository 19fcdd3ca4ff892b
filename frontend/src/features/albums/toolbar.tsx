import { ImageUp, LogOut, type LucideIcon, Pencil, Search, Trash2, Users } from "lucide-preact";
import { api, data } from "../../api/client";
import { navigate } from "../../app/address";
import { libraryChanged } from "../../app/status";
import { confirmAction, openDialog } from "../../ui/Dialog";
import { Menu } from "../../ui/Menu";
import { attempt, toast } from "../../ui/toast";
import { losses } from "../saved/warning";
import { searchAddress } from "../search/query";
import { pickFiles } from "../upload/files";
import { upload } from "../upload/queue";
import { uploadInto } from "./actions";
import { type Album, allows, at } from "./album";
import { askAlbumText } from "./dialogs";
import { ShareDialog } from "./ShareDialog";

/**
 * Something to do with a whole album. Another feature adds some by having a file `albumActions.ts`
 * (or .tsx) whose default export is a list of these.
 */
export type AlbumAction = {
  label: string;
  icon: LucideIcon;
  run: (album: Album) => unknown;
  when?: (album: Album) => boolean;
  /** A button of its own, rather than a line in the menu. */
  primary?: boolean;
};

const added = import.meta.glob<AlbumAction[]>("../*/albumActions.{ts,tsx}", {
  eager: true,
  import: "default",
});

async function change(album: Album, body: Partial<Pick<Album, "name" | "description" | "order">>) {
  const changed = await data(api.PATCH("/api/v1/albums/{album_id}", { params: at(album.id), body }));
  libraryChanged();
  return changed;
}

async function deleteAlbum(album: Album): Promise<void> {
  const text = "Its photos stay in the library. Its links and shares end. This cannot be undone.";
  const warning = `${text} ${await losses({ album: album.id })}`;
  if (!(await confirmAction(`Delete ${album.name}?`, warning, "Delete album"))) return;
  await api.DELETE("/api/v1/albums/{album_id}", { params: at(album.id) });
  navigate("/albums", { replace: true });
  toast(`Deleted ${album.name}`);
}

async function leaveAlbum(album: Album): Promise<void> {
  const params = at(album.id);
  const { household } = await data(api.GET("/api/v1/albums/{album_id}/sharing", { params }));
  if (household) return toast(`${album.owner.username} shares this album with the whole household.`);
  const text = `It stops sharing the photos that you added. Only ${album.owner.username} can let you back in.`;
  if (!(await confirmAction(`Leave ${album.name}?`, text, "Leave album"))) return;
  await api.POST("/api/v1/albums/{album_id}/leave", { params });
  navigate("/albums", { replace: true });
  libraryChanged();
}

const ACTIONS: AlbumAction[] = [
  {
    label: "Upload here",
    icon: ImageUp,
    primary: true,
    when: (album) => allows(album, "contributor"),
    run: (album) => pickFiles((files) => upload(files, uploadInto(album))),
  },
  {
    label: "Share with family",
    icon: Users,
    primary: true,
    when: (album) => allows(album, "owner"),
    run: (album) => openDialog((close) => <ShareDialog album={album} close={close} />),
  },
  ...Object.values(added).flat(),
  {
    label: "Search in this album",
    icon: Search,
    run: (album) => navigate(searchAddress({ album: album.id })),
  },
  {
    label: "Rename",
    icon: Pencil,
    when: (album) => allows(album, "editor"),
    run: (album) =>
      askAlbumText({ title: "Rename album", submit: "Save", start: album }, (text) => change(album, text)),
  },
  { label: "Leave album", icon: LogOut, when: (album) => album.role !== "owner", run: leaveAlbum },
  { label: "Delete album", icon: Trash2, when: (album) => allows(album, "owner"), run: deleteAlbum },
];

export function Toolbar({ album }: { album: Album }) {
  const offered = ACTIONS.filter((action) => action.when?.(album) ?? true).map((action) => ({
    ...action,
    run: () => action.run(album),
  }));
  return (
    <div class="row album-toolbar">
      {allows(album, "editor") && (
        <select
          aria-label="Order"
          value={album.order}
          onChange={({ currentTarget }) =>
            attempt(() => change(album, { order: currentTarget.value as Album["order"] }))
          }
        >
          <option value="oldest">Oldest first</option>
          <option value="newest">Newest first</option>
          <option value="custom">Own order</option>
        </select>
      )}
      {offered
        .filter((action) => action.primary)
        .map((action) => (
          <button key={action.label} type="button" class="chip" onClick={() => attempt(action.run)}>
            <action.icon size={16} /> <span class="wide-only">{action.label}</span>
          </button>
        ))}
      <Menu label="Album options" items={offered.filter((action) => !action.primary)} />
    </div>
  );
}
