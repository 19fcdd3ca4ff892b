import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { api, data } from "../../api/client";
import type { components } from "../../api/schema";
import type { Box, Query, SearchBody, Term, Tile } from "../../api/types";
import { placement } from "../../canvas/boxes";
import { loadConcepts, lookOf } from "../../canvas/looks";
import { PhotoStage } from "../../canvas/PhotoStage";
import { Dialog, openDialog } from "../../ui/Dialog";
import { Loaded } from "../../ui/Page";
import { attempt } from "../../ui/toast";
import { useLoad } from "../../ui/useLoad";
import { canCorrect, loadIcons, sayNot } from "../teach/icons";
import "./explain.css";

type Explanation = components["schemas"]["Explanation"];
type Shown = Term & { cells: number[][] };

const CUTOFF = 0.5;

function Truth({ label, truth }: { label: string; truth: number }) {
  return (
    <>
      <span class="grow">{label}</span>
      <span class={truth >= CUTOFF ? "truth-bar holds" : "truth-bar"} style={{ "--truth": truth }} />
      <span class="truth-value">{Math.round(truth * 100)}%</span>
    </>
  );
}

function Outline({ term, label }: { term: Term; label: string }) {
  return (
    <span class="outline" style={{ ...placement(term.box), "--tint": lookOf(term).tint }}>
      <span>{label}</span>
    </span>
  );
}

function nameOf(term: Term): string {
  const { label } = lookOf(term);
  return term.not ? `Not ${label.toLowerCase()}` : label;
}

type Props = { tile: Tile; query: Query; close: () => void };

function Why({ tile, query, why, close }: Props & { why: Explanation }) {
  const canvases = why.layout.map((truths, at) =>
    truths.map((truth, index) => ({ ...(query.layout?.[at]?.[index] as Term), ...truth })),
  );
  const [shown, show] = useState<Shown | undefined>(undefined);
  const correct = async (term: Term) => {
    await sayNot(term, lookOf(term).label, { photo: tile.id, box: term.box });
    close();
  };
  const labels = {
    layout: "The whole layout",
    text: `“${query.text}”${why.mentioned ? ", found in its details" : ""}`,
    event: "Belongs to the event",
    examples: "Like the examples",
    region: "Shows the chosen part",
  };
  return (
    <div class="why">
      <PhotoStage tile={tile}>
        {shown ? (
          <>
            <span class="heat">
              {shown.cells.flat().map((value, cell) => (
                <span key={cell} style={{ opacity: 0.75 * (1 - value) }} />
              ))}
            </span>
            <Outline term={shown} label={nameOf(shown)} />
          </>
        ) : (
          why.segments.map(({ concept, box }) => (
            <Outline key={box} term={{ concept, box: box as Box }} label={lookOf({ concept }).label} />
          ))
        )}
      </PhotoStage>
      <div class="truths">
        {why.parts.map(({ key, truth }) => (
          <p key={key}>
            <Truth label={labels[key]} truth={truth} />
          </p>
        ))}
        {canvases.map((terms, at) => (
          <Fragment key={at}>
            <h3 class="muted small">{at ? "Or" : "Choose an icon to light up where it was seen"}</h3>
            {terms.map((term) => (
              <button
                key={term.cells}
                type="button"
                aria-pressed={shown?.cells === term.cells}
                onClick={() => show(shown?.cells === term.cells ? undefined : term)}
              >
                <Truth label={nameOf(term)} truth={term.truth} />
              </button>
            ))}
          </Fragment>
        ))}
        {shown && canCorrect(shown) && (
          <div class="row">
            <button type="button" class="button" onClick={() => attempt(() => correct(shown))}>
              This is not {shown.icon ? lookOf(shown).label : lookOf(shown).label.toLowerCase()}
            </button>
          </div>
        )}
        <p class="muted small">A photo is as good a match as its weakest part, and is shown from 50%.</p>
      </div>
    </div>
  );
}

function WhyDialog({ tile, query, close }: Props) {
  const state = useLoad(async () => {
    const request = { params: { path: { id: tile.id } }, body: query as SearchBody };
    const [why] = await Promise.all([
      data(api.POST("/api/v1/photos/{id}/explanation", request)),
      loadConcepts(),
      loadIcons(),
    ]);
    return why;
  }, []);
  return (
    <Dialog title="Why this photo?" wide onClose={close}>
      <Loaded state={state}>{(why) => <Why tile={tile} query={query} why={why} close={close} />}</Loaded>
    </Dialog>
  );
}

export function showWhy(tile: Tile, query: Query): void {
  void openDialog((close) => <WhyDialog tile={tile} query={query} close={close} />);
}
