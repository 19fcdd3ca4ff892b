import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Filters } from "../../api/types";
import { libraryVersion } from "../../app/status";
import { ErrorNotice, Loading } from "../../ui/Page";
import { between, bottomOf, metricsFor, rowOf } from "../justify";
import { usePageSource } from "../pageSource";
import { SelectionBar } from "../SelectionBar";
import { LIBRARY, ScopeContext } from "../scope";
import { Selection } from "../selection";
import { useViewport } from "../useViewport";
import { usePhotoId } from "../viewer/address";
import { PhotoViewer } from "../viewer/PhotoViewer";
import { MonthSection } from "./MonthSection";
import { Scrubber } from "./Scrubber";
import { drift, layOut } from "./sections";
import { isComplete, TimelineStore } from "./store";
import "./timeline.css";

/** Months that only fly past under the scrubber are not loaded. */
const SETTLE_MS = 40;

type Props = { filters: Filters; empty: ComponentChildren };

/** The last timeline is kept, so that Back finds it at its full height and returns to the same place. */
let last: { key: string; store: TimelineStore } | undefined;

/** All photos that pass `filters`, by month and day, with selection and the viewer. */
export function Timeline({ filters, empty }: Props) {
  const key = JSON.stringify(filters);
  if (last?.key !== key) last = { key, store: new TimelineStore(filters) };
  return (
    <ScopeContext.Provider value={{ ...LIBRARY, query: filters }}>
      <Months key={key} store={last.store} empty={empty} />
    </ScopeContext.Provider>
  );
}

function Months(props: { store: TimelineStore; empty: ComponentChildren }) {
  const store = useRef(props.store).current;
  const view = useViewport();
  const months = store.months.value;
  const error = store.error.value;
  usePageSource(months?.length ? store.pages : undefined);
  const metrics = useMemo(() => metricsFor(view.width), [view.width]);
  const sections = useMemo(() => (months && metrics.width ? layOut(months, metrics) : []), [months, metrics]);
  const selection = useMemo(() => new Selection((a, b) => store.range(a, b)), [store]);
  useLayoutEffect(() => void (selection.active.value && selection.renew(store.current())), [months]);
  const height = bottomOf(sections);

  // When true heights replace estimates, the page scrolls by the difference and the photos stay still.
  const previous = useRef(sections);
  const changed = previous.current !== sections && view.top > 0;
  const shift = changed ? drift(previous.current, sections, view.top, view.top + innerHeight) : 0;
  useLayoutEffect(() => {
    previous.current = sections;
    if (Math.abs(shift) >= 1) scrollBy(0, view.top + shift - view.scrolled());
  });
  const [from, to] = [view.from + shift, view.to + shift];
  const visible = between(sections, from, to);

  useEffect(() => void store.refresh(), [libraryVersion.value]);

  const openId = usePhotoId();
  // The viewer's photo must follow edits even where its month is far from the screen.
  const viewed = months?.filter(
    ({ stale, page }) => openId && stale && page?.results.some(({ id }) => id === openId),
  );
  const shown = visible.filter(
    (section) => section.stale || (!isComplete(section) && section.top + section.loadedHeight < to),
  );
  const wanted = [...shown, ...(viewed ?? [])].map(({ month }) => month).join();
  useEffect(() => {
    if (!wanted || error) return;
    const timer = setTimeout(() => wanted.split(",").map((month) => store.load(month)), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [wanted, months, error]);

  const run = useMemo(() => (openId ? store.runAround(openId) : []), [openId, months]);
  const lowest = visible
    .flatMap(({ rows, top }) => between(rows, from - top, to - top))
    .at(-1)
    ?.cells.at(-1);
  const lookedAt = [run.find(({ id }) => id === openId), view.top > 0 ? lowest?.tile : undefined];
  store.horizon = lookedAt.flatMap((tile) => tile?.timeline_at ?? []).sort()[0];

  const reveal = (id: string) => {
    for (const section of sections) {
      const row = rowOf(section.rows, id);
      if (row) view.reveal(id, section.top + row.top);
    }
  };

  return (
    <>
      <SelectionBar selection={selection} />
      {error && <ErrorNotice message={error} retry={() => store.refresh()} />}
      {height > 2 * innerHeight && <Scrubber sections={sections} height={height} scrolled={view.scrolled} />}
      <div
        ref={view.ref}
        class={`photo-grid timeline ${selection.active.value ? "selecting" : ""}`}
        style={{ height }}
      >
        {visible.map((section) => (
          <MonthSection key={section.month} {...{ section, store, selection, metrics }} from={from} to={to} />
        ))}
      </div>
      {!months && !error && <Loading />}
      {months?.length === 0 && props.empty}
      {months && <PhotoViewer tiles={run} onShow={(tile) => store.loadAround(tile)} onClosed={reveal} />}
    </>
  );
}
