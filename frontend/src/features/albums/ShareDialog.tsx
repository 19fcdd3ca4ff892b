import { api, data } from "../../api/client";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { Loaded } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { household as family, loadHousehold, relatives } from "../family/household";
import { type Album, at, type Role } from "./album";
import { actOnAlbum } from "./undo";

type Given = Exclude<Role, "owner">;

const WORDS: Record<Given, string> = {
  viewer: "Can view",
  contributor: "Can add photos",
  editor: "Can edit",
};

function RoleChoice(props: { label: string; name: string; given?: Given | null; none: string }) {
  return (
    <label class="role-choice">
      <span class="grow">{props.label}</span>
      <select name={props.name}>
        <option value="">{props.none}</option>
        {Object.entries(WORDS).map(([role, words]) => (
          <option key={role} value={role} selected={role === props.given}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

export function ShareDialog({ album, close }: { album: Album; close: () => void }) {
  const params = at(album.id);
  const state = useLoad(async () => {
    await loadHousehold();
    return data(api.GET("/api/v1/albums/{album_id}/sharing", { params }));
  }, []);
  const save = async ({ household, ...roles }: Record<string, Given | "">) => {
    const members = Object.entries(roles).map(([user, role]) => ({ user, role: role || null }));
    const body = { household: household || null, members };
    await actOnAlbum(api.PUT("/api/v1/albums/{album_id}/sharing", { params, body }), "Sharing changed");
    close();
  };
  const disabled = family.value.disabled.map(({ id, username }) => ({
    id,
    username: `${username} (disabled)`,
  }));
  const people = [...relatives.value, ...disabled];
  return (
    <Dialog title="Share with family" onClose={close}>
      <Loaded state={state}>
        {({ household, members }) =>
          people.length ? (
            <Form submit="Save" onSubmit={save} onCancel={close}>
              <RoleChoice
                label="Everyone in the household"
                name="household"
                given={household}
                none="No access"
              />
              {people.map(({ id, username }) => (
                <RoleChoice
                  key={id}
                  label={username}
                  name={id}
                  given={members.find((member) => member.user === id)?.role}
                  none="Same as everyone"
                />
              ))}
              <p class="muted small">
                They can also find these photos in their timeline and searches. Hidden photos stay private.
              </p>
            </Form>
          ) : (
            <div class="stack">
              <p>Albums are shared with the people in your household, and nobody else is in it yet.</p>
              <a class="button primary" href="/family" onClick={close}>
                Invite your family
              </a>
            </div>
          )
        }
      </Loaded>
    </Dialog>
  );
}
