import { BookImage } from "lucide-preact";
import { mediaUrl } from "../../photos/scope";
import type { Album } from "./album";
import "./albums.css";

export function Cover({ album: { cover } }: { album: Album }) {
  return (
    <span class="album-cover" style={{ backgroundColor: cover?.color }}>
      {cover ? (
        <img src={mediaUrl(cover, "thumbnail")} alt="" loading="lazy" />
      ) : (
        <BookImage strokeWidth={1.5} />
      )}
    </span>
  );
}
