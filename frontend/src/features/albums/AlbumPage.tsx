import { BookX } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { useRoute } from "preact-iso";
import { api, data, unlessGone } from "../../api/client";
import { libraryVersion } from "../../app/status";
import { EmptyState, Loaded, PageHeader } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { SearchNotice } from "../saved/SearchNotice";
import { useDropTarget } from "../upload/DropZone";
import { upload } from "../upload/queue";
import { AlbumPhotos } from "./AlbumPhotos";
import { Approvals } from "./Approvals";
import { uploadInto } from "./actions";
import { type Album, allows, at, describe, type OpenedAlbum, openAlbum } from "./album";
import { Toolbar } from "./toolbar";
import { Unshared } from "./Unshared";
import "./albums.css";

function DropsJoin({ album }: { album: Album }) {
  const onDrop = (files: File[]) => upload(files, uploadInto(album));
  useDropTarget(useMemo(() => ({ label: `Drop to add to ${album.name}`, onDrop }), [album.name]));
  return null;
}

function OpenAlbum({ album, view }: { album: OpenedAlbum; view?: string }) {
  useLayoutEffect(() => {
    openAlbum.value = album;
    return () => {
      if (openAlbum.value === album) openAlbum.value = null;
    };
  }, [album]);
  if (view === "approvals" || view === "declined") return <Approvals key={view} album={album} view={view} />;
  return (
    <>
      <PageHeader title={album.name} detail={describe(album, { dates: true })}>
        <Toolbar album={album} />
      </PageHeader>
      {album.description && <p class="album-description">{album.description}</p>}
      <SearchNotice album={album} />
      <Unshared album={album} />
      {allows(album, "contributor") && <DropsJoin album={album} />}
      {/* Sharing the album puts notes on its photos. */}
      <AlbumPhotos key={album.shared} album={album} />
    </>
  );
}

export default function AlbumPage() {
  const { id = "", view } = useRoute().params;
  const state = useLoad(
    () => unlessGone(data(api.GET("/api/v1/albums/{album_id}", { params: at(id) }))),
    [id, libraryVersion.value],
  );
  return (
    <Loaded state={state}>
      {(album) =>
        album ? (
          <OpenAlbum key={album.id} album={album} view={view} />
        ) : (
          <EmptyState
            icon={BookX}
            title="This album is not here"
            text="It was deleted, or is not shared with you."
          >
            <a class="button" href="/albums">
              Show all albums
            </a>
          </EmptyState>
        )
      }
    </Loaded>
  );
}
