import { relatives } from "./household";

type Props<T> = { value: T; onChange: (value: T) => void };

export function OwnerSwitch<T extends { owner?: string }>({ value, onChange }: Props<T>) {
  const { owner = "family" } = value;
  if (!relatives.value.length && owner === "family") return null;
  const chosen = relatives.value.filter(({ id }) => id === owner);
  const choices = [{ id: "family", username: "Family" }, { id: "mine", username: "Mine" }, ...chosen];
  return (
    <fieldset class="switch" aria-label="Whose photos">
      {choices.map(({ id, username }) => (
        <button
          key={id}
          type="button"
          class="chip"
          aria-pressed={id === owner}
          onClick={() => onChange({ ...value, owner: id === "family" ? undefined : id })}
        >
          {username}
        </button>
      ))}
    </fieldset>
  );
}
