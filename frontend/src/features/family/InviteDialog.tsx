import { Copy } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { api, data } from "../../api/client";
import { user } from "../../app/session";
import { Dialog } from "../../ui/Dialog";
import { Field, Form } from "../../ui/Form";
import { loadHousehold } from "./household";

function Link({ address }: { address: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = () => {
    input.current?.select();
    // The newer clipboard API is missing on plain HTTP, as on a home network.
    setCopied(document.execCommand("copy"));
  };
  return (
    <div class="stack">
      <p>Send this link to one person. It works once, and is shown only now.</p>
      <div class="row">
        <input ref={input} class="grow" aria-label="Invitation link" readOnly value={address} />
        <button type="button" class="button primary" onClick={copy}>
          <Copy size={18} /> {copied ? "Copied" : "Copy"}
        </button>
      </div>
      {["localhost", "127.0.0.1"].includes(location.hostname) && (
        <p class="muted small">
          {location.hostname} works only on this computer. For another device, put the server’s own address in
          its place.
        </p>
      )}
    </div>
  );
}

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
        <Link address={`${location.origin}/join/${token}`} />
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
