import { Lock } from "lucide-preact";
import { count } from "../../ui/format";
import type { OpenedAlbum } from "./album";

function Notice({ text, href, label }: { text: string; href?: string; label?: string }) {
  return (
    <div class="notice">
      <Lock size={18} />
      <p class="grow">{text}</p>
      {href && (
        <a class="chip" href={href}>
          {label}
        </a>
      )}
    </div>
  );
}

/** Says which of the photos on the page the album does not share, and what to do about it. */
export function Unshared({ album }: { album: OpenedAlbum }) {
  const { id, waiting, from_guests, declined, borrowed, shared } = album;
  const guests = from_guests ? ` Guests sent ${from_guests.toLocaleString()}.` : "";
  return (
    <>
      {waiting > 0 && (
        <Notice
          text={`${count(waiting, "photo waits", "photos wait")} for your approval before this album shares ${waiting === 1 ? "it" : "them"}.${guests}`}
          href={`/albums/${id}/approvals`}
          label="Review"
        />
      )}
      {shared && declined > 0 && (
        <Notice
          text={`This album does not share ${count(declined, "photo")} that you declined.`}
          href={`/albums/${id}/declined`}
          label="Show"
        />
      )}
      {shared && borrowed > 0 && (
        <Notice
          text={`This album does not share ${count(borrowed, "photo from a relative", "photos from relatives")}. Its owner can approve a photo once the album is shared with them.`}
        />
      )}
    </>
  );
}
