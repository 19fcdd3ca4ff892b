import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { ErrorNotice, Loading } from "../ui/Page";
import { between, bottomOf, justify, metricsFor, rowOf } from "./justify";
import { usePageSource } from "./pageSource";
import type { Results } from "./results";
import { SelectionBar } from "./SelectionBar";
import { LIBRARY, type Scope, ScopeContext } from "./scope";
import { byId, Selection, sliceBetween } from "./selection";
import { Tiles } from "./Tiles";
import { useViewport } from "./useViewport";
import { usePhotoId } from "./viewer/address";
import { PhotoViewer } from "./viewer/PhotoViewer";

/** The viewer asks for the next page when this few photos are left. */
const VIEWER_LOOKAHEAD = 10;

type Props = { results: Results; scope?: Partial<Scope>; empty: ComponentChildren };

/** Photos in the order given, loaded page by page, with selection and the viewer. */
export function ResultGrid({ results, scope, empty }: Props) {
  const view = useViewport();
  const page = results.page.value;
  const rows = useMemo(
    () => (page && view.width ? justify(page.results, metricsFor(view.width)) : []),
    [page, view.width],
  );
  const selection = useMemo(() => new Selection((a, b) => sliceBetween(results.tiles, a, b)), [results]);
  useLayoutEffect(() => {
    const listed = byId(results.tiles);
    selection.renew(({ id }) => listed.get(id));
  }, [page]);
  const height = bottomOf(rows);
  const error = results.error.value;
  const busy = results.busy.value;
  usePageSource(page?.results.length ? results.fetchPage : undefined);

  const openId = usePhotoId();
  const openAt = openId ? results.tiles.findIndex((tile) => tile.id === openId) : -1;
  // A guest cannot ask for a single photo, so one named in the address is looked for page by page.
  const seeking = Boolean(scope?.guest && openId && openAt < 0 && page?.next);
  const viewerNearEnd = openAt >= 0 && openAt > results.tiles.length - VIEWER_LOOKAHEAD;
  useEffect(() => {
    if ((rows.length && view.to > height) || viewerNearEnd || seeking) results.more();
  });

  const reveal = (id: string) => {
    const row = rowOf(rows, id);
    if (row) view.reveal(id, row.top);
  };

  return (
    <ScopeContext.Provider value={{ ...LIBRARY, ...scope }}>
      <SelectionBar selection={selection} />
      {error && <ErrorNotice message={error} retry={() => results.refresh()} />}
      <div
        ref={view.ref}
        class={`photo-grid results ${selection.active.value ? "selecting" : ""}`}
        style={{ height }}
        aria-busy={busy}
      >
        <Tiles rows={between(rows, view.from, view.to)} selection={selection} />
      </div>
      {!error && (!page || page.next) && <Loading />}
      {!error && page?.results.length === 0 && empty}
      {page && !seeking && <PhotoViewer tiles={page.results} onClosed={reveal} />}
    </ScopeContext.Provider>
  );
}
