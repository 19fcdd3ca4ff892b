import { UsersRound } from "lucide-preact";
import type { components } from "../../api/schema";
import { Crop } from "../../photos/Crop";
import { count } from "../../ui/format";
import { EmptyState, Loaded, PageHeader } from "../../ui/Page";
import { usePeople } from "./tagging";
import "./people.css";

type Person = components["schemas"]["Person"];

const ROOM_AROUND_FACE = 2;

/** A square of the cover around the face or, where that is not marked, its middle. */
function Portrait({ cover, box }: Person) {
  if (!cover) return null;
  return <Crop crop={{ ...cover, photo: cover.id, box: box ?? [0, 0, 1, 1] }} room={ROOM_AROUND_FACE} />;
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
