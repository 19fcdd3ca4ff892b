import { useState } from "preact/hooks";
import { api } from "../../api/client";
import type { Box, Tile } from "../../api/types";
import { Dialog, openDialog } from "../../ui/Dialog";
import { Field, Form } from "../../ui/Form";
import { count } from "../../ui/format";
import { toast } from "../../ui/toast";
import { BoxPicker, FIRST_BOX } from "../search/BoxPicker";
import { loadConcepts, lookOf } from "../search/looks";
import { addExample, canCorrect, type Drawn, findIcon, icons, loadIcons, sayNot, taught } from "./icons";
import { ConceptOptions } from "./parts";

const ENOUGH = 5;
const teachable = () => icons.value.filter(({ id }) => canCorrect({ icon: id }));

let lastName = "";

async function teach(name: string, drawn: Drawn): Promise<string> {
  const known = teachable().find(
    (icon) => !icon.name.localeCompare(name, undefined, { sensitivity: "base" }),
  );
  if (known) await addExample(known.id, drawn, true);
  const body = { name, examples: [{ ...drawn, shows: true }] };
  return (known ?? (await taught(api.POST("/api/v1/icons", { body })))).id;
}

function TeachDialog({ tiles, close }: { tiles: Tile[]; close: (icon?: string) => void }) {
  const [step, setStep] = useState(0);
  const [box, setBox] = useState<Box>(FIRST_BOX);
  const [name, setName] = useState(teachable().some((icon) => icon.name === lastName) ? lastName : "");
  const [icon, setIcon] = useState<string | undefined>(undefined);
  const tile = tiles[step] as Tile;
  const isLast = step === tiles.length - 1;
  const next = (id?: string) => {
    if (isLast) return close(id);
    setIcon(id);
    setStep(step + 1);
    setBox(FIRST_BOX);
  };
  return (
    <Dialog title="Teach an icon" wide onClose={() => close(icon)}>
      <Form
        submit={isLast ? "Teach" : "Next photo"}
        onSubmit={async () => next(await teach(name.trim(), { photo: tile.id, box }))}
        onCancel={icon ? undefined : () => close()}
      >
        <Field
          label="What is it?"
          placeholder="Our tent, Rex, the red bicycle"
          list="taught-names"
          autocomplete="off"
          required
          maxLength={100}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <datalist id="taught-names">
          {teachable().map((known) => (
            <option key={known.id} value={known.name} />
          ))}
        </datalist>
        <div class="row">
          <p class="muted grow" role="status">
            {tiles.length > 1 && `Photo ${step + 1} of ${tiles.length}. `}Draw a box around it.
          </p>
          {tiles.length > 1 && (
            <button type="button" class="chip" onClick={() => next(icon)}>
              Skip this photo
            </button>
          )}
        </div>
        <BoxPicker tile={tile} box={box} onChange={setBox} />
      </Form>
    </Dialog>
  );
}

/** Resolves with the icon's id, unless nothing was taught. */
export async function teachFrom(tiles: Tile[]): Promise<string | undefined> {
  await loadIcons();
  const icon = findIcon(await openDialog<string>((close) => <TeachDialog tiles={tiles} close={close} />));
  if (!icon) return undefined;
  lastName = icon.name;
  const advice = icon.boxes < ENOUGH ? ` About ${ENOUGH} teach it well.` : "";
  toast(`“${icon.name}” is in your palette, with ${count(icon.boxes, "box", "boxes")}.${advice}`);
  return icon.id;
}

function CorrectDialog({ tile, first, close }: { tile: Tile; first?: string; close: () => void }) {
  const [box, setBox] = useState<Box>(FIRST_BOX);
  const submit = async ({ subject: key }: { subject: string }) => {
    const subject = findIcon(key) ? { icon: key } : { concept: key };
    await sayNot(subject, lookOf(subject).label, { photo: tile.id, box });
    close();
  };
  return (
    <Dialog title="Correct a mistake" wide onClose={close}>
      <Form submit="Correct" onSubmit={submit} onCancel={close}>
        <p class="muted">
          Draw a box around what Tessera mistook. It learns from that for similar photos too.
        </p>
        <label class="field">
          What is in the box is not
          <select name="subject" required>
            <option value="">Choose an icon</option>
            {teachable().map(({ id, name }) => (
              <option key={id} value={id} selected={id === first}>
                {name}
              </option>
            ))}
            <ConceptOptions chosen={first} />
          </select>
        </label>
        <BoxPicker tile={tile} box={box} onChange={setBox} />
      </Form>
    </Dialog>
  );
}

export async function correctOn(tile: Tile, first?: string): Promise<void> {
  await Promise.all([loadIcons(), loadConcepts()]);
  await openDialog((close) => <CorrectDialog tile={tile} first={first} close={() => close()} />);
}
