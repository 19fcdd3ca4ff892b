import { Merge, Pencil, UserRound } from "lucide-preact";
import { useRoute } from "preact-iso";
import { api, data } from "../../api/client";
import { navigate } from "../../app/address";
import { libraryChanged, libraryVersion } from "../../app/status";
import { Timeline } from "../../photos/timeline/Timeline";
import { ask } from "../../ui/Dialog";
import { Field } from "../../ui/Form";
import { count } from "../../ui/format";
import { EmptyState, Loaded, PageHeader } from "../../ui/Page";
import { toast } from "../../ui/toast";
import { useLoad } from "../../ui/useLoad";
import { undoEdits } from "../edit/undo";
import { usePeople } from "./tagging";

type Named = { id: string; name: string };

const at = (person_id: string) => ({ params: { path: { person_id } } });

function rename({ id, name }: Named) {
  const save = (body: { name: string }) =>
    api.PATCH("/api/v1/people/{person_id}", { ...at(id), body }).then(libraryChanged);
  const field = <Field label="Name" name="name" defaultValue={name} maxLength={200} required />;
  return ask<{ name: string }>("Rename", field, async (body) => {
    await save(body);
    const current = () => data(api.GET("/api/v1/people/{person_id}", at(id))).then((now) => now.name);
    const given = await current();
    // A later name stays.
    toast("Renamed", async () => (await current()) === given && save({ name }));
  });
}

function OtherPerson({ id, name }: Named) {
  const others = usePeople().data?.filter((other) => other.id !== id);
  return (
    <label class="field">
      {name} is the same person as
      <select name="into" required>
        <option value="">Choose…</option>
        {others
          ?.sort((a, b) => a.name.localeCompare(b.name))
          .map((other) => (
            <option key={other.id} value={other.id}>
              {other.name}
            </option>
          ))}
      </select>
    </label>
  );
}

function merge(person: Named) {
  const save = async (body: { into: string }) => {
    const { edit } = await data(api.POST("/api/v1/people/{person_id}/merge", { ...at(person.id), body }));
    libraryChanged();
    navigate(`/people/${body.into}`, { replace: true });
    toast("Merged", () => undoEdits([edit]));
  };
  return ask("Merge two people", <OtherPerson {...person} />, save, "Merge");
}

export default function PersonPage() {
  const id = useRoute().params.id as string;
  const state = useLoad(
    () => data(api.GET("/api/v1/people/{person_id}", at(id))),
    [id, libraryVersion.value],
  );
  return (
    <Loaded state={state}>
      {(person) => (
        <>
          <PageHeader title={person.name} detail={count(person.count, "photo")}>
            {person.mine && (
              <>
                <button type="button" class="chip" onClick={() => rename(person)}>
                  <Pencil size={16} /> Rename
                </button>
                <button type="button" class="chip" onClick={() => merge(person)}>
                  <Merge size={16} /> Merge
                </button>
              </>
            )}
          </PageHeader>
          <Timeline
            filters={{ people: [id] }}
            empty={
              <EmptyState icon={UserRound} title="No photos" text="Select photos and choose “Tag people”." />
            }
          />
        </>
      )}
    </Loaded>
  );
}
