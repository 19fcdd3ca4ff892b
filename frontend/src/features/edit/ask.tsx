import type { ComponentChildren } from "preact";
import { Dialog, openDialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";

/** A dialog with one form. It closes once `save` has succeeded; false means that it was cancelled. */
export async function ask<Values>(
  title: string,
  fields: ComponentChildren,
  save: (values: Values) => Promise<unknown>,
  submit = "Save",
): Promise<boolean> {
  const saved = await openDialog<boolean>((close) => (
    <Dialog title={title} onClose={close}>
      <Form<Values>
        submit={submit}
        onSubmit={(values) => save(values).then(() => close(true))}
        onCancel={() => close()}
      >
        {fields}
      </Form>
    </Dialog>
  ));
  return saved === true;
}

/** Splits what was typed at commas and semicolons, in any script. */
export function listOf(text: string): string[] {
  return text.split(/[,;，、；،]/).flatMap((name) => name.trim() || []);
}
