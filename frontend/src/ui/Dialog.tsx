import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { type ComponentChildren, Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Form } from "./Form";
import { IconButton } from "./IconButton";

/** A ref for a <dialog> that is modal while it is mounted, and gives the focus back afterwards. */
export function useModal() {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return ref;
}

type Props = { title: string; onClose: () => void; wide?: boolean; children: ComponentChildren };

export function Dialog({ title, onClose, wide, children }: Props) {
  return (
    <dialog
      ref={useModal()}
      class={wide ? "dialog wide" : "dialog"}
      aria-label={title}
      onCancel={() => onClose()}
    >
      <h2>{title}</h2>
      {children}
      <IconButton icon={X} label="Close" onClick={() => onClose()} />
    </dialog>
  );
}

const opened = signal<{ content: ComponentChildren }[]>([]);

/** Shows a `Dialog` from outside a component, and resolves with what it passes to `close`. */
export function openDialog<T = void>(render: (close: (result?: T) => void) => ComponentChildren) {
  return new Promise<T | undefined>((resolve) => {
    const entry = {
      content: render((result) => {
        opened.value = opened.value.filter((other) => other !== entry);
        resolve(result);
      }),
    };
    opened.value = [...opened.value, entry];
  });
}

/** A dialog with one form. It closes once `save` has succeeded; false means that it was cancelled. */
export async function ask<Values>(
  title: string,
  fields: ComponentChildren,
  save: (values: Values) => unknown,
  submit = "Save",
  { danger = false } = {},
): Promise<boolean> {
  const saved = await openDialog<boolean>((close) => {
    const onSubmit = async (values: Values) => {
      await save(values);
      close(true);
    };
    return (
      <Dialog title={title} onClose={close}>
        <Form submit={submit} danger={danger} onSubmit={onSubmit} onCancel={() => close()}>
          {fields}
        </Form>
      </Dialog>
    );
  });
  return saved === true;
}

/** Like `ask`, but resolves with what `make` returns. Undefined means cancelled. */
export async function askFor<Values, Made>(
  title: string,
  fields: ComponentChildren,
  make: (values: Values) => Made | Promise<Made>,
  submit: string,
): Promise<Made | undefined> {
  let made: Made | undefined;
  const save = async (values: Values) => {
    made = await make(values);
  };
  await ask(title, fields, save, submit);
  return made;
}

/** Asks before something that cannot be undone. An `act` runs while the dialog is still open. */
export function confirmAction(title: string, text: string, submit: string, act = (): unknown => null) {
  return ask(title, <p>{text}</p>, act, submit, { danger: true });
}

export function Dialogs() {
  return (
    <>
      {opened.value.map((entry) => (
        <Fragment key={entry}>{entry.content}</Fragment>
      ))}
    </>
  );
}
