import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Filters } from "../../api/types";
import { libraryVersion } from "../../app/status";
import { ErrorNotice, Loading } from "../../ui/Page";
import { between, bottomOf, metricsFor, rowOf } from "../justify";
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
  const metrics = useMemo(() => metricsFor(view.width), [view.width]);
  const sections = useMemo(() => (months && metrics.width ? layOut(months, metrics) : []), [months, metrics]);
  const selection = useMemo(() => new Selection((a, b) => store.range(a, b)), [store]);
  const height = bottomOf(sections);
  const visible = between(sections, view.from, view.to);

  useEffect(() => void store.refresh(), [libraryVersion.value]);

  const wanted = visible
    .filter(
      (section) => section.stale || (!isComplete(section) && section.top + section.loadedHeight < view.to),
    )
    .map(({ month }) => month)
    .join();
  useEffect(() => {
    if (!wanted || error) return;
    const timer = setTimeout(() => wanted.split(",").map((month) => store.load(month)), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [wanted, months, error]);

  // Read before the new heights reach the page, where they could cut the scroll position short.
  const scrolled = view.scrolled();
  const previous = useRef(sections);
  useLayoutEffect(() => {
    if (previous.current !== sections && scrolled > 0) {
      const target = scrolled + drift(previous.current, sections, scrolled, scrolled + innerHeight);
      if (Math.abs(target - view.scrolled()) >= 1) scrollBy(0, target - view.scrolled());
    }
    previous.current = sections;
  });

  const openId = usePhotoId();
  const run = useMemo(() => (openId ? store.runAround(openId) : []), [openId, months]);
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
          <MonthSection
            key={section.month}
            {...{ section, store, selection, metrics }}
            from={view.from}
            to={view.to}
          />
        ))}
      </div>
      {!months && !error && <Loading />}
      {months?.length === 0 && props.empty}
      {months && <PhotoViewer tiles={run} onShow={(tile) => store.loadAround(tile)} onClosed={reveal} />}
    </>
  );
}
