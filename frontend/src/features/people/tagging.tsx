import { Plus, UserRound } from "lucide-preact";
import { api, data } from "../../api/client";
import type { Photo, Tile } from "../../api/types";
import { libraryVersion } from "../../app/status";
import { InfoRow } from "../../photos/viewer/InfoRow";
import { ask } from "../../ui/Dialog";
import { Field } from "../../ui/Form";
import { IconButton } from "../../ui/IconButton";
import { useLoad } from "../../ui/useLoad";
import { saveChange } from "../edit/save";
import { Tags } from "../edit/words";

export function usePeople() {
  return useLoad(() => data(api.GET("/api/v1/people")), [libraryVersion.value]);
}

function NameField() {
  return (
    <>
      <Field label="Name" name="name" list="known-people" autocomplete="off" maxLength={200} required />
      <datalist id="known-people">
        {usePeople().data?.map(({ id, name }) => (
          <option key={id} value={name} />
        ))}
      </datalist>
    </>
  );
}

export function tagPeople(tiles: Tile[]): Promise<boolean> {
  const save = ({ name }: { name: string }) =>
    saveChange(tiles, { add_people: [name] }, `Tagged ${name.trim()}`);
  return ask(`Who is in ${tiles.length > 1 ? "these photos" : "this photo"}?`, <NameField />, save, "Tag");
}

export function PeopleRow({ photo }: { photo: Photo }) {
  if (!photo.mine && !photo.people.length) return null;
  const tags = photo.people.map(({ id, name }) => ({ name, href: `/people/${id}` }));
  const remove = (name: string) => saveChange([photo], { remove_people: [name] }, "Tag removed");
  const title = tags.length ? (
    <Tags tags={tags} remove={photo.mine ? remove : undefined} />
  ) : (
    <span class="muted">Nobody tagged</span>
  );
  return (
    <InfoRow icon={UserRound} title={title}>
      {photo.mine && <IconButton icon={Plus} label="Tag people" onClick={() => tagPeople([photo])} />}
    </InfoRow>
  );
}
