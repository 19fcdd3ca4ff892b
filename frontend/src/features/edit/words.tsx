import { Plus, Star, Tag, X } from "lucide-preact";
import type { Photo, Tile } from "../../api/types";
import { InfoRow } from "../../photos/viewer/InfoRow";
import { ask } from "../../ui/Dialog";
import { Field } from "../../ui/Form";
import { count } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { attempt } from "../../ui/toast";
import { searchAddress } from "../search/query";
import { saveChange } from "./save";

/** Splits what was typed at commas and semicolons, in any script. */
function listOf(text: string): string[] {
  return text.split(/[,;，、；،]/).flatMap((name) => name.trim() || []);
}

export function addKeywords(tiles: Tile[]): Promise<boolean> {
  const field = <Field label="Keywords" hint="Put commas between them." name="text" required />;
  const save = ({ text }: { text: string }) =>
    saveChange(tiles, { add_keywords: listOf(text) }, "Keywords added");
  return ask("Add keywords", field, save, "Add");
}

export function setCaption(tiles: Tile[]): Promise<boolean> {
  const field = <Field label="Caption" hint="It replaces the captions that they have." name="caption" />;
  return ask<{ caption: string }>("Set a caption", field, (change) =>
    saveChange(tiles, change, "Caption saved"),
  );
}

export function Rating({ photo }: { photo: Photo }) {
  const rating = photo.rating ?? 0;
  if (!photo.mine) return rating ? <InfoRow icon={Star} title={count(rating, "star")} /> : null;
  const rate = (stars: number | null) =>
    saveChange([photo], { rating: stars }, stars ? "Rated" : "Rating removed");
  return (
    <div class="stars">
      {[1, 2, 3, 4, 5].map((stars) => (
        <button
          key={stars}
          type="button"
          aria-label={count(stars, "star")}
          aria-pressed={stars === rating}
          onClick={() => attempt(() => rate(stars === rating ? null : stars))}
        >
          <Star size={20} fill={stars <= rating ? "currentColor" : "none"} />
        </button>
      ))}
    </div>
  );
}

type TagsProps = { tags: { name: string; href: string }[]; remove?: (name: string) => Promise<unknown> };

export function Tags({ tags, remove }: TagsProps) {
  return (
    <div class="row">
      {tags.map(({ name, href }) => (
        <span key={name} class="name-tag">
          <a href={href}>{name}</a>
          {remove && (
            <button type="button" aria-label={`Remove ${name}`} onClick={() => attempt(() => remove(name))}>
              <X size={14} />
            </button>
          )}
        </span>
      ))}
    </div>
  );
}

export function Keywords({ photo }: { photo: Photo }) {
  if (!photo.mine && !photo.keywords.length) return null;
  const tags = photo.keywords.map((name) => ({ name, href: searchAddress({ text: name }) }));
  const remove = (name: string) => saveChange([photo], { remove_keywords: [name] }, "Keyword removed");
  const title = tags.length ? (
    <Tags tags={tags} remove={photo.mine ? remove : undefined} />
  ) : (
    <span class="muted">No keywords</span>
  );
  return (
    <InfoRow icon={Tag} title={title}>
      {photo.mine && <IconButton icon={Plus} label="Add keywords" onClick={() => addKeywords([photo])} />}
    </InfoRow>
  );
}
