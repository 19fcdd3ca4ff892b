import { BookImage } from "lucide-preact";
import type { Feature } from "../../app/extensions";
import { addToAlbum, albumPhotoActions, moveInAlbum, uploadToAlbum } from "./actions";

export default {
  routes: [
    { path: "/albums", page: () => import("./AlbumsPage") },
    { path: "/albums/:id/:view?", page: () => import("./AlbumPage") },
  ],
  nav: [{ section: "main", label: "Albums", icon: BookImage, href: "/albums", order: 40 }],
  selectionActions: [addToAlbum, ...albumPhotoActions, moveInAlbum],
  viewerActions: [{ ...addToAlbum, primary: false }, ...albumPhotoActions],
  uploadOptions: [uploadToAlbum],
} satisfies Feature;
