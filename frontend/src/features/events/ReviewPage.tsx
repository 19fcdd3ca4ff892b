import { Check, CheckCheck, SkipForward, Undo2, X } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { useRoute } from "preact-iso";
import { api, data } from "../../api/client";
import type { Tile } from "../../api/types";
import { PhotoStage } from "../../canvas/PhotoStage";
import { mediaUrl } from "../../photos/scope";
import { IconButton } from "../../ui/IconButton";
import { EmptyState, Loaded, Loading, PageHeader } from "../../ui/Page";
import { attempt, toast } from "../../ui/toast";
import { useShortcuts } from "../../ui/useListener";
import { useLoad } from "../../ui/useLoad";
import { answer, at, ENOUGH, eventAddress, type PhotoEvent } from "./events";
import "./events.css";

type Verdict = "confirm" | "reject" | "skip";
type Start = { event: PhotoEvent; questions: Tile[]; confirmed: Tile[]; rejected: Tile[] };

const KEYS: Record<string, Verdict> = {
  y: "confirm",
  arrowright: "confirm",
  n: "reject",
  arrowleft: "reject",
  s: "skip",
};

const loadQuestions = (id: string) => data(api.GET("/api/v1/events/{event_id}/questions", at(id)));

function Answered({
  title,
  tiles,
  onClear,
}: {
  title: string;
  tiles: Tile[];
  onClear: (tile: Tile) => void;
}) {
  if (!tiles.length) return null;
  return (
    <section class="answered" aria-label={title}>
      <h2 class="small muted">{title}</h2>
      <div>
        {tiles.map((tile) => (
          <button
            key={tile.id}
            type="button"
            title="Take back this answer"
            aria-label={`Take back the answer for ${tile.filename}`}
            onClick={() => onClear(tile)}
          >
            <img src={mediaUrl(tile, "thumbnail")} alt="" loading="lazy" />
            <X size={18} />
          </button>
        ))}
      </div>
    </section>
  );
}

function Review(start: Start) {
  const [event, setEvent] = useState(start.event);
  const [queue, setQueue] = useState(start.questions);
  const [answers, setAnswers] = useState<[Tile, Verdict][]>([
    ...start.confirmed.map((tile): [Tile, Verdict] => [tile, "confirm"]),
    ...start.rejected.map((tile): [Tile, Verdict] => [tile, "reject"]),
  ]);
  const [pending, setPending] = useState(0);
  const sending = useRef<Promise<unknown>>(Promise.resolve());
  const seen = useRef(new Set<string>()).current;
  const [photo] = queue;

  /** Answers are sent in order. Each renews the questions behind the one on show. */
  const send = (tile: Tile, key: "confirm" | "reject" | "clear", onFailure: () => void) => {
    setPending((count) => count + 1);
    sending.current = sending.current.then(async () => {
      const taught = await attempt(() => data(answer(event.id, { [key]: [tile.id] })));
      if (taught) setEvent(taught);
      else onFailure();
      const fresh = taught && (await attempt(() => loadQuestions(event.id)));
      if (fresh) {
        setQueue((old) => [
          ...old.slice(0, 1),
          ...fresh.filter(({ id }) => !seen.has(id) && id !== old[0]?.id),
        ]);
      }
      setPending((count) => count - 1);
    });
  };
  const askAgain = (tile: Tile) => {
    seen.delete(tile.id);
    setAnswers((old) => old.filter(([other]) => other.id !== tile.id));
    setQueue((old) => [tile, ...old.filter(({ id }) => id !== tile.id)]);
  };
  const decide = (verdict: Verdict) => {
    if (!photo || seen.has(photo.id)) return;
    seen.add(photo.id);
    setAnswers((old) => [[photo, verdict], ...old]);
    setQueue((old) => old.filter(({ id }) => id !== photo.id));
    if (verdict !== "skip") send(photo, verdict, () => askAgain(photo));
  };
  const takeBack = (tile: Tile) => {
    askAgain(tile);
    send(tile, "clear", () => toast("Your earlier answer still stands."));
  };
  const last = answers.find(([tile]) => seen.has(tile.id))?.[0];
  const undo = last && (() => takeBack(last));

  useShortcuts((pressed) => {
    const key = pressed.key.toLowerCase();
    const verdict = pressed.ctrlKey || pressed.metaKey || pressed.altKey ? undefined : KEYS[key];
    if (pressed.repeat) return;
    if (key === "z") undo?.();
    else if (verdict) decide(verdict);
  });

  const given = (verdict: Verdict) => answers.filter(([, said]) => said === verdict).map(([tile]) => tile);
  const advice = event.confirmed < ENOUGH ? `About ${ENOUGH} make it your own.` : "It keeps improving.";
  return (
    <div class="review" aria-busy={pending > 0}>
      <PageHeader
        title={`Is this “${event.name}”?`}
        detail={`${event.confirmed} confirmed, ${event.rejected} rejected. ${advice}`}
      >
        <IconButton icon={Undo2} label="Undo (Z)" disabled={!undo} onClick={undo} />
        <a class="button" href={eventAddress(event.id)}>
          Done
        </a>
      </PageHeader>
      <div class="question">
        {photo && <PhotoStage tile={photo} />}
        {!photo && pending > 0 && <Loading />}
        {!photo && !pending && <EmptyState icon={CheckCheck} title="No more questions for now" />}
      </div>
      <div class="verdicts">
        <button type="button" class="button" disabled={!photo} onClick={() => decide("reject")}>
          <X size={18} /> No <kbd>N</kbd>
        </button>
        <button type="button" class="button quiet" disabled={!photo} onClick={() => decide("skip")}>
          <SkipForward size={18} /> Skip <kbd>S</kbd>
        </button>
        <button type="button" class="button primary" disabled={!photo} onClick={() => decide("confirm")}>
          <Check size={18} /> Yes <kbd>Y</kbd>
        </button>
      </div>
      <Answered title="You said yes" tiles={given("confirm")} onClear={takeBack} />
      <Answered title="You said no" tiles={given("reject")} onClear={takeBack} />
    </div>
  );
}

export default function ReviewPage() {
  const { id = "" } = useRoute().params;
  const state = useLoad(async () => {
    const [event, questions, labels] = await Promise.all([
      data(api.GET("/api/v1/events/{event_id}", at(id))),
      loadQuestions(id),
      data(api.GET("/api/v1/events/{event_id}/labels", at(id))),
    ]);
    return { event, questions, ...labels };
  }, [id]);
  return <Loaded state={state}>{(start) => <Review key={start} {...start} />}</Loaded>;
}
