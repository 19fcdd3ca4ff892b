import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { CopyField } from "../../ui/CopyField";
import { Dialog, openDialog } from "../../ui/Dialog";
import { Field } from "../../ui/Form";
import { formatBytes } from "../../ui/format";
import "./account.css";

type Children = { children?: ComponentChildren };

export function Section(props: { title: string; action?: ComponentChildren } & Children) {
  return (
    <section class="card stack">
      <div class="row">
        <h2 class="grow">{props.title}</h2>
        {props.action}
      </div>
      {props.children}
    </section>
  );
}

export function Line(props: { icon: LucideIcon; title: string; detail?: string } & Children) {
  return (
    <li>
      <props.icon size={20} />
      <div class="grow">
        <p>{props.title}</p>
        {props.detail && <p class="muted small">{props.detail}</p>}
      </div>
      {props.children}
    </li>
  );
}

export function NewPasswordField() {
  return (
    <Field
      label="New password"
      hint="At least 8 characters."
      name="password"
      type="password"
      autocomplete="new-password"
      required
    />
  );
}

export function describeUsage(usage: { used_bytes: number; quota_bytes: number | null }): string {
  const used = formatBytes(usage.used_bytes);
  return usage.quota_bytes === null ? `${used} used` : `${used} of ${formatBytes(usage.quota_bytes)} used`;
}

export function showToCopy(title: string, label: string, value: string, hint: string) {
  return openDialog((close) => (
    <Dialog title={title} onClose={close}>
      <div class="stack">
        <p>{hint}</p>
        <CopyField label={label} value={value} />
      </div>
    </Dialog>
  ));
}
