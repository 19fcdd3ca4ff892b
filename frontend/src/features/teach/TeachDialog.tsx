import { useState } from "preact/hooks";
import { api } from "../../api/client";
import type { Box, Tile } from "../../api/types";
import { BoxPicker, FIRST_BOX } from "../../canvas/BoxPicker";
import { loadConcepts, lookOf } from "../../canvas/looks";
import { findIcon, icons } from "../../canvas/taughtIcons";
import { Dialog, openDialog } from "../../ui/Dialog";
import { Field, Form } from "../../ui/Form";
import { count } from "../../ui/format";
import { attempt, toast } from "../../ui/toast";
import { addExample, canCorrect, type Drawn, loadIcons, sayNot, taught } from "./icons";
import { ConceptOptions } from "./parts";

const ENOUGH = 5;
const teachable = () => icons.value.filter(({ id }) => canCorrect({ icon: id }));

const iconCalled = (name: string) =>
  teachable().find((icon) => !icon.name.localeCompare(name.trim(), undefined, { sensitivity: "base" }));

let lastTaught: string | undefined;

async function teach(name: string, boxes: Drawn[]): Promise<string> {
  const known = iconCalled(name);
  if (known) for (const drawn of boxes) await addExample(known.id, drawn, true);
  const body = { name, examples: boxes.map((drawn) => ({ ...drawn, shows: true })) };
  return (known ?? (await taught(api.POST("/api/v1/icons", { body })))).id;
}

type Props = { tiles: Tile[]; firstName: string; close: (icon?: string) => void };

/** The boxes are sent together at the end, so they all go to the name as it stands then. */
function TeachDialog({ tiles, firstName, close }: Props) {
  const [step, setStep] = useState(0);
  const [box, setBox] = useState<Box>(FIRST_BOX);
  const [name, setName] = useState(firstName);
  const [lesson, setLesson] = useState({ name, boxes: [] as Drawn[] });
  const tile = tiles[step] as Tile;
  const isLast = step === tiles.length - 1;
  const next = () => {
    setStep(step + 1);
    setBox(FIRST_BOX);
  };
  const submit = async () => {
    const boxes = [...lesson.boxes, { photo: tile.id, box }];
    if (isLast) return close(await teach(name, boxes));
    setLesson({ name, boxes });
    next();
  };
  const stop = async () => {
    const send = () => teach(name.trim() || lesson.name, lesson.boxes);
    close((lesson.boxes.length && (await attempt(send))) || undefined);
  };
  const known = iconCalled(name);
  return (
    <Dialog title="Teach an icon" wide onClose={stop}>
      <Form
        submit={isLast ? "Teach" : "Next photo"}
        onSubmit={submit}
        onCancel={lesson.boxes.length ? undefined : () => close()}
      >
        <Field
          label="What is it?"
          placeholder="Our tent, Rex, the red bicycle"
          hint={known ? `This adds to your icon “${known.name}”.` : "This makes a new icon."}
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
            <button type="button" class="chip" onClick={isLast ? stop : next}>
              Skip this photo
            </button>
          )}
        </div>
        <BoxPicker tile={tile} box={box} onChange={setBox} />
      </Form>
    </Dialog>
  );
}

/** `shown` are the icons whose photos the page shows. Resolves with the id of the icon taught, if any. */
export async function teachFrom(tiles: Tile[], shown: string[]): Promise<string | undefined> {
  await loadIcons();
  const likely = teachable().filter(({ id }) => (shown.length ? shown.includes(id) : id === lastTaught));
  const firstName = (likely.length === 1 && likely[0]?.name) || "";
  const icon = findIcon(
    await openDialog<string>((close) => <TeachDialog {...{ tiles, firstName, close }} />),
  );
  if (!icon) return undefined;
  lastTaught = icon.id;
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
