import { useState } from "preact/hooks";
import { api, data } from "../../api/client";
import { user } from "../../app/session";
import { CopyField } from "../../ui/CopyField";
import { Dialog } from "../../ui/Dialog";
import { Field, Form } from "../../ui/Form";
import { loadHousehold } from "./household";

export function InviteDialog({ close }: { close: () => void }) {
  const [token, setToken] = useState("");
  const invite = async ({ note, days }: { note: string; days: string }) => {
    const body = { note, days: Number(days) };
    setToken((await data(api.POST("/api/v1/household/invitations", { body }))).token);
    await loadHousehold();
  };
  return (
    <Dialog title="Invite someone" onClose={close}>
      {token ? (
        <div class="stack">
          <p>Send this link to one person. It works once, and is shown only now.</p>
          <CopyField label="Invitation link" value={`${location.origin}/join/${token}`} />
        </div>
      ) : (
        <Form submit="Create link" onSubmit={invite} onCancel={close}>
          <p class="muted">
            They will see everything that is shared with the whole household.{" "}
            {user.value?.is_admin
              ? "If they have no account yet, the link lets them make one."
              : "They need an account here; the administrator can give them one."}
          </p>
          <Field label="Who is it for?" name="note" maxLength={100} autofocus />
          <Field
            label="Days until it expires"
            name="days"
            type="number"
            min={1}
            max={30}
            defaultValue="7"
            required
          />
        </Form>
      )}
    </Dialog>
  );
}
