import type { Query } from "../../api/types";

type Props<Value> = {
  label: string;
  /** The first is the default, which is left out of the query. */
  options: [string, [Value, string]];
  value: unknown;
  onChange: (value?: Value) => void;
};

export function Switch<Value>({ label, options: [usual, [other, name]], value, onChange }: Props<Value>) {
  return (
    <fieldset class="switch" aria-label={label}>
      <button type="button" class="chip" aria-pressed={value !== other} onClick={() => onChange()}>
        {usual}
      </button>
      <button type="button" class="chip" aria-pressed={value === other} onClick={() => onChange(other)}>
        {name}
      </button>
    </fieldset>
  );
}

export function OrderSwitch({
  order,
  onChange,
}: {
  order: Query["order"];
  onChange: (order?: "date") => void;
}) {
  return (
    <Switch<"date">
      label="Order"
      options={["Best first", ["date", "Newest first"]]}
      value={order}
      onChange={onChange}
    />
  );
}
