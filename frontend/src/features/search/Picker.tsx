import { Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../api/client";
import { Dialog, openDialog } from "../../ui/Dialog";
import { ErrorNotice, Loaded } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import "./picker.css";

export type Choice<T> = { value: T; label: string; detail?: string };

type Props<T> = {
  title: string;
  load: () => Promise<Choice<T>[]>;
  /** What to say when there is nothing to choose from. */
  empty?: string;
  /** Offers to make a new one of the typed name. */
  create?: (name: string) => Promise<T>;
};

const MOST_SHOWN = 100;

const folded = (text: string) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/\s+/g, " ").toLowerCase().trim();

function Picker<T>({ title, load, empty, create, close }: Props<T> & { close: (value?: T) => void }) {
  const state = useLoad(load, []);
  const [typed, setTyped] = useState("");
  const [error, setError] = useState("");
  const [busy, setBusy] = useState(false);
  const fitting = state.data?.filter(({ label }) => folded(label).includes(folded(typed))) ?? [];
  const exact = fitting.find(({ label }) => folded(label) === folded(typed));
  const isNew = create && state.data && typed.trim() && !exact;
  const make = async () => {
    if (busy) return;
    setBusy(true);
    await create?.(typed.trim()).then(close, (failure) => setError(messageOf(failure)));
    setBusy(false);
  };
  return (
    <Dialog title={title} onClose={close}>
      <form
        class="picker"
        onSubmit={(event) => {
          event.preventDefault();
          const first = exact ?? fitting[0];
          if (isNew) void make();
          else if (first && typed.trim()) close(first.value);
        }}
      >
        <input
          aria-label="Name"
          placeholder={create ? "Find one, or type a new name" : "Find by name"}
          autocomplete="off"
          maxLength={100}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        {error && <ErrorNotice message={error} />}
        <div class="choices">
          {isNew && (
            <button type="button" class="choice" onClick={make}>
              <Plus size={18} /> <span class="grow">Create “{typed.trim()}”</span>
            </button>
          )}
          <Loaded state={state}>
            {(all) =>
              fitting.length || isNew ? (
                fitting.slice(0, MOST_SHOWN).map((choice) => (
                  <button key={choice} type="button" class="choice" onClick={() => close(choice.value)}>
                    <span class="grow">{choice.label}</span>
                    <span class="muted small">{choice.detail}</span>
                  </button>
                ))
              ) : (
                <p class="choice muted">{all.length ? "None has that name." : empty}</p>
              )
            }
          </Loaded>
        </div>
      </form>
    </Dialog>
  );
}

/** Asks for one of a list that can be narrowed by typing. Undefined means cancelled. */
export function pick<T>(props: Props<T>): Promise<T | undefined> {
  return openDialog<T>((close) => <Picker {...props} close={close} />);
}
