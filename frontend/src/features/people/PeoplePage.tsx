import { UsersRound } from "lucide-preact";
import type { components } from "../../api/schema";
import { mediaUrl } from "../../photos/scope";
import { clamp, count } from "../../ui/format";
import { EmptyState, Loaded, PageHeader } from "../../ui/Page";
import { usePeople } from "./tagging";
import "./people.css";

type Person = components["schemas"]["Person"];

const ROOM_AROUND_FACE = 1.8;
const SMALLEST_CROP = 0.3;

/** A square of the cover around the face or, where that is not marked, its middle. */
function Portrait({ cover, box }: Person) {
  if (!cover) return null;
  const { width, height } = cover;
  const [left = 0, top = 0, right = 1, bottom = 1] = box ?? [];
  const short = Math.min(width, height);
  const face = Math.max((right - left) * width, (bottom - top) * height);
  const side = clamp(face * ROOM_AROUND_FACE, short * SMALLEST_CROP, short);
  const percent = (pixels: number) => `${(100 * pixels) / side}%`;
  const start = (middle: number, length: number) =>
    percent(-clamp(middle * length - side / 2, 0, length - side));
  const style = {
    width: percent(width),
    left: start((left + right) / 2, width),
    top: start((top + bottom) / 2, height),
  };
  return (
    <span class="portrait">
      <img src={mediaUrl(cover, "thumbnail")} alt="" loading="lazy" style={style} />
    </span>
  );
}

export default function PeoplePage() {
  const text =
    "Select photos and choose “Tag people”. Names saved in your files by other programs appear here too.";
  return (
    <>
      <PageHeader title="People" />
      <Loaded state={usePeople()}>
        {(people) =>
          people.length ? (
            <div class="people-grid">
              {people.map((person) => (
                <a key={person.id} href={`/people/${person.id}`}>
                  <Portrait {...person} />
                  <strong>{person.name}</strong>
                  <span class="muted small">{count(person.count, "photo")}</span>
                </a>
              ))}
            </div>
          ) : (
            <EmptyState icon={UsersRound} title="Nobody is tagged yet" text={text} />
          )
        }
      </Loaded>
    </>
  );
}
