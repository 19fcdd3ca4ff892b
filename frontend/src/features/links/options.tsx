import { useState } from "preact/hooks";
import type { components } from "../../api/schema";
import { ask } from "../../ui/Dialog";
import { Field } from "../../ui/Form";
import { GB, onOwnClock } from "../../ui/format";

export type Link = components["schemas"]["Link"];
type Options = components["schemas"]["LinkOptionsRequest"];
type Typed = Partial<
  Record<"last_day" | "locked" | "password" | "upload" | "download" | "originals" | "quota", string>
>;

const localDay = (instant?: string) => onOwnClock(instant).slice(0, 10);

function OptionFields({ link }: { link?: Link }) {
  const [download, setDownload] = useState(link?.download ?? true);
  const [upload, setUpload] = useState(Boolean(link?.upload_quota_bytes));
  const [locked, setLocked] = useState(link?.has_password ?? false);
  const check = (label: string, name: keyof Typed, checked: boolean, set: (on: boolean) => void) => (
    <label class="check">
      <input
        type="checkbox"
        name={name}
        checked={checked}
        onChange={(event) => set(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
  return (
    <>
      <p class="muted">
        Guests need no account. They see the photos and their dates, but no places or camera details.
      </p>
      {check("Guests can download", "download", download, setDownload)}
      {download && (
        <label class="check">
          <input type="checkbox" name="originals" defaultChecked={link?.originals} />
          Downloads keep places and camera details
        </label>
      )}
      {check("Guests can send photos, for you to approve", "upload", upload, setUpload)}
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
      {check("Ask for a password", "locked", locked, setLocked)}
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
        min={localDay()}
        defaultValue={link?.expires_at ? localDay(link.expires_at) : ""}
      />
    </>
  );
}

export function askOptions(link: Link | undefined, save: (options: Options) => unknown) {
  const submit = (typed: Typed) =>
    save({
      expires_at: typed.last_day ? new Date(`${typed.last_day}T23:59:59`).toISOString() : null,
      password: typed.locked ? typed.password || undefined : "",
      download: Boolean(typed.download),
      originals: Boolean(typed.originals),
      upload_quota_bytes: Math.round(Number(typed.quota ?? 0) * GB),
    });
  return ask(
    link ? "Change link" : "New link",
    <OptionFields link={link} />,
    submit,
    link ? "Save" : "Create link",
  );
}
