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

export async function confirmAction(title: string, text: string, submit: string): Promise<boolean> {
  const answer = await openDialog<boolean>((close) => (
    <Dialog title={title} onClose={close}>
      <Form submit={submit} danger onSubmit={() => close(true)} onCancel={() => close()}>
        <p>{text}</p>
      </Form>
    </Dialog>
  ));
  return answer === true;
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
