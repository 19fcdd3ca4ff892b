import { api } from "../../api/client";
import { concepts } from "../../canvas/looks";
import { icons, type TaughtIcon } from "../../canvas/taughtIcons";
import { ask, askFor } from "../../ui/Dialog";
import { Field } from "../../ui/Form";
import { at, canCorrect, taught } from "./icons";
import { ConceptOptions } from "./parts";

function Parts({ whole }: { whole?: TaughtIcon }) {
  const choices = [
    ...(whole?.deleted_parts ?? []).map(({ id, name }) => ({ name: id, label: `${name} (deleted)` })),
    ...icons.value
      .filter(({ id }) => canCorrect({ icon: id }))
      .map(({ id, name }) => ({ name: id, label: name })),
    ...concepts.value.flatMap((parent) => [parent, ...parent.children]),
  ];
  const has = ({ name }: { name: string }) => Boolean(whole?.parts.includes(name));
  return (
    <fieldset class="icon-parts">
      <legend>It is made of</legend>
      {[...choices.filter(has), ...choices.filter((choice) => !has(choice))].map((choice) => (
        <label key={choice.name} class="check">
          <input type="checkbox" name={choice.name} defaultChecked={has(choice)} /> {choice.label}
        </label>
      ))}
    </fieldset>
  );
}

export function editIcon(icon: TaughtIcon): Promise<unknown> {
  const isWhole = icon.parts.length > 0;
  const fields = (
    <>
      <Field label="Name" name="name" required maxLength={100} defaultValue={icon.name} />
      {isWhole ? (
        <Parts whole={icon} />
      ) : (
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
  const save = ({ name, parent, shared, ...ticked }: { name: string; parent?: string; shared?: string }) => {
    const body = {
      name,
      shared: Boolean(shared),
      ...(isWhole ? { parts: Object.keys(ticked) } : { parent }),
    };
    return taught(api.PATCH("/api/v1/icons/{icon_id}", { ...at(icon.id), body }));
  };
  return ask("Edit icon", fields, save);
}

export function combineIcons(): Promise<TaughtIcon | undefined> {
  const fields = (
    <>
      <p class="muted">
        The new icon matches wherever any of its parts does, as Garden might for grass and flowers.
      </p>
      <Field label="Name" name="name" required maxLength={100} placeholder="Garden" />
      <Parts />
    </>
  );
  const combine = ({ name, ...ticked }: { name: string }) => {
    const parts = Object.keys(ticked);
    if (parts.length < 2) throw new Error("Tick at least two parts.");
    return taught(api.POST("/api/v1/icons", { body: { name, parts } }));
  };
  return askFor("Combine icons", fields, combine, "Combine");
}
