import { useState } from "preact/hooks";
import type { components } from "../../api/schema";
import { Dialog, openDialog } from "../../ui/Dialog";
import { Field, Form } from "../../ui/Form";

export type Link = components["schemas"]["Link"];
type Options = components["schemas"]["LinkOptionsRequest"];
type Typed = Partial<Record<"last_day" | "password" | "download" | "originals" | "quota", string>>;

const GB = 1e9;

function localDay(moment: string): string {
  const date = new Date(moment);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

function OptionsForm({
  link,
  save,
  close,
}: {
  link?: Link;
  save: (options: Options) => unknown;
  close: () => void;
}) {
  const [download, setDownload] = useState(link?.download ?? true);
  const [upload, setUpload] = useState(Boolean(link?.upload_quota_bytes));
  const [locked, setLocked] = useState(link?.has_password ?? false);
  const submit = async (typed: Typed) => {
    await save({
      expires_at: typed.last_day ? new Date(`${typed.last_day}T23:59:59`).toISOString() : null,
      password: locked ? typed.password || undefined : "",
      download,
      originals: Boolean(typed.originals),
      upload_quota_bytes: Math.round(Number(typed.quota ?? 0) * GB),
    });
    close();
  };
  const check = (label: string, checked: boolean, set: (on: boolean) => void) => (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(event) => set(event.currentTarget.checked)} />
      {label}
    </label>
  );
  return (
    <Form<Typed> submit={link ? "Save" : "Create link"} onSubmit={submit} onCancel={close}>
      <p class="muted">
        Guests need no account. They see the photos and their dates, but no places or camera details.
      </p>
      {check("Guests can download", download, setDownload)}
      {download && (
        <label class="check">
          <input type="checkbox" name="originals" defaultChecked={link?.originals} />
          Downloads keep places and camera details
        </label>
      )}
      {check("Guests can send photos, for you to approve", upload, setUpload)}
      {upload && (
        <Field
          label="Room for their photos, in gigabytes"
          name="quota"
          type="number"
          min={0.001}
          step="any"
          required
          defaultValue={String((link?.upload_quota_bytes || 2 * GB) / GB)}
        />
      )}
      {check("Ask for a password", locked, setLocked)}
      {locked && (
        <Field
          label="Password"
          name="password"
          autocomplete="off"
          autocapitalize="none"
          maxLength={200}
          required={!link?.has_password}
          hint={link?.has_password ? "Leave it empty to keep the present one." : undefined}
        />
      )}
      <Field
        label="Last day"
        hint="Empty means until you revoke it."
        name="last_day"
        type="date"
        min={localDay(new Date().toISOString())}
        defaultValue={link?.expires_at ? localDay(link.expires_at) : ""}
      />
    </Form>
  );
}

export function askOptions(link: Link | undefined, save: (options: Options) => unknown) {
  return openDialog((close) => (
    <Dialog title={link ? "Change link" : "New link"} onClose={close}>
      <OptionsForm link={link} save={save} close={close} />
    </Dialog>
  ));
}
