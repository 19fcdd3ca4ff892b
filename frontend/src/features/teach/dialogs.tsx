import { api } from "../../api/client";
import { Dialog, openDialog } from "../../ui/Dialog";
import { Field, Form } from "../../ui/Form";
import { concepts } from "../search/looks";
import { at, canCorrect, icons, type TaughtIcon, taught } from "./icons";
import { ConceptOptions } from "./parts";

export function editIcon(icon: TaughtIcon): Promise<unknown> {
  return openDialog((close) => (
    <Dialog title="Edit icon" onClose={close}>
      <Form<{ name: string; parent?: string; shared?: string }>
        submit="Save"
        onCancel={close}
        onSubmit={async ({ name, parent, shared }) => {
          const body = { name, parent, shared: Boolean(shared) };
          await taught(api.PATCH("/api/v1/icons/{icon_id}", { ...at(icon.id), body }));
          close();
        }}
      >
        <Field label="Name" name="name" required maxLength={100} defaultValue={icon.name} />
        {!icon.parts.length && (
          <label class="field">
            Also counts as
            <select name="parent">
              <option value="">Nothing else</option>
              <ConceptOptions chosen={icon.parent} />
            </select>
          </label>
        )}
        <label class="check">
          <input type="checkbox" name="shared" defaultChecked={icon.shared} /> Let my family use it
        </label>
      </Form>
    </Dialog>
  ));
}

export function combineIcons(): Promise<TaughtIcon | undefined> {
  const choices = [
    ...icons.value
      .filter(({ id }) => canCorrect({ icon: id }))
      .map(({ id, name }) => ({ name: id, label: name })),
    ...concepts.value.flatMap((parent) => [parent, ...parent.children]),
  ];
  return openDialog<TaughtIcon>((close) => (
    <Dialog title="Combine icons" onClose={close}>
      <Form<{ name: string }>
        submit="Combine"
        onCancel={() => close()}
        onSubmit={async ({ name, ...ticked }) => {
          const parts = Object.keys(ticked);
          if (parts.length < 2) throw new Error("Tick at least two parts.");
          close(await taught(api.POST("/api/v1/icons", { body: { name, parts } })));
        }}
      >
        <Field label="Name" name="name" required maxLength={100} placeholder="Garden" />
        <fieldset class="icon-parts">
          <legend>It is made of</legend>
          {choices.map(({ name, label }) => (
            <label key={name} class="check">
              <input type="checkbox" name={name} /> {label}
            </label>
          ))}
        </fieldset>
      </Form>
    </Dialog>
  ));
}
