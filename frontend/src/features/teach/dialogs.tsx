import { api } from "../../api/client";
import { ask, askFor } from "../../ui/Dialog";
import { Field } from "../../ui/Form";
import { concepts } from "../search/looks";
import { at, canCorrect, icons, type TaughtIcon, taught } from "./icons";
import { ConceptOptions } from "./parts";

export function editIcon(icon: TaughtIcon): Promise<unknown> {
  const fields = (
    <>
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
    </>
  );
  return ask<{ name: string; parent?: string; shared?: string }>("Edit icon", fields, ({ shared, ...rest }) =>
    taught(
      api.PATCH("/api/v1/icons/{icon_id}", { ...at(icon.id), body: { ...rest, shared: Boolean(shared) } }),
    ),
  );
}

export function combineIcons(): Promise<TaughtIcon | undefined> {
  const choices = [
    ...icons.value
      .filter(({ id }) => canCorrect({ icon: id }))
      .map(({ id, name }) => ({ name: id, label: name })),
    ...concepts.value.flatMap((parent) => [parent, ...parent.children]),
  ];
  const fields = (
    <>
      <p class="muted">
        The new icon matches wherever any of its parts does, as Garden might for grass and flowers.
      </p>
      <Field label="Name" name="name" required maxLength={100} placeholder="Garden" />
      <fieldset class="icon-parts">
        <legend>It is made of</legend>
        {choices.map(({ name, label }) => (
          <label key={name} class="check">
            <input type="checkbox" name={name} /> {label}
          </label>
        ))}
      </fieldset>
    </>
  );
  const combine = ({ name, ...ticked }: { name: string }) => {
    const parts = Object.keys(ticked);
    if (parts.length < 2) throw new Error("Tick at least two parts.");
    return taught(api.POST("/api/v1/icons", { body: { name, parts } }));
  };
  return askFor("Combine icons", fields, combine, "Combine");
}
