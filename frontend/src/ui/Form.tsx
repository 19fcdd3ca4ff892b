import type { ComponentChildren, InputHTMLAttributes, TargetedSubmitEvent } from "preact";
import { useId, useState } from "preact/hooks";
import { messageOf } from "../api/client";
import { ErrorNotice } from "./Page";

type FormProps<Values> = {
  /** The label of the submit button. */
  submit: string;
  /** Gets the named fields as strings. What it throws is shown in the form. */
  onSubmit: (values: Values) => unknown;
  onCancel?: () => void;
  danger?: boolean;
  children?: ComponentChildren;
};

export function Form<Values = Record<string, string>>(props: FormProps<Values>) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState("");
  const submit = async (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setError("");
    try {
      await props.onSubmit(Object.fromEntries(new FormData(event.currentTarget)) as Values);
    } catch (failure) {
      setError(messageOf(failure));
    }
    setBusy(false);
  };
  return (
    <form class="stack" onSubmit={submit} aria-busy={busy}>
      {props.children}
      {error && <ErrorNotice message={error} />}
      <div class="form-actions">
        {props.onCancel && (
          <button type="button" class="button" onClick={props.onCancel}>
            Cancel
          </button>
        )}
        <button type="submit" class={`button ${props.danger ? "danger" : "primary"}`}>
          {busy && <span class="spinner" />}
          {props.submit}
        </button>
      </div>
    </form>
  );
}

type FieldProps = { label: string; hint?: string } & InputHTMLAttributes<HTMLInputElement>;

export function Field({ label, hint, ...input }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input id={id} aria-describedby={hint && `${id}-hint`} {...input} />
      {hint && (
        <p id={`${id}-hint`} class="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}
