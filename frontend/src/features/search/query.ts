/** The search page's state is the body of `POST search`, kept in the address as `?q=JSON`. */

import { useRef, useState } from "preact/hooks";
import type { Query, Term } from "../../api/types";
import { navigate, parseObject, serializeObject, useParam, withParam } from "../../app/address";

/** The parameter that names the album whose search is being edited. */
export const EDITED_ALBUM = "album";

function openParam(name: string): string | undefined {
  return (location.pathname === "/search" && new URLSearchParams(location.search).get(name)) || undefined;
}

/** The editing of an album's search goes on from one search to the next. */
export function searchAddress(query: Query, album = openParam(EDITED_ALBUM)): string {
  return `/search?${new URLSearchParams({ q: JSON.stringify(query), ...(album && { [EDITED_ALBUM]: album }) })}`;
}

function isTerm(term: Term): boolean {
  const named = typeof (term.concept ?? term.word ?? term.icon) === "string";
  return named && Array.isArray(term.box) && term.box.length === 4 && term.box.every(Number.isFinite);
}

/** An address can be cut or edited; what the canvas or the chips could not draw is left out. */
function parseQuery(text: string | undefined): Query {
  const { layout, ...rest } = parseObject<Query>(text);
  for (const key of ["examples", "not_examples", "people"] as const) {
    if (!Array.isArray(rest[key])) delete rest[key];
  }
  for (const key of ["taken_from", "taken_to"] as const) {
    if (!/^\d{4}-\d\d-\d\d$/.test(`${rest[key]}`) || Number.isNaN(Date.parse(`${rest[key]}`)))
      delete rest[key];
  }
  if (!Array.isArray(layout)) return rest;
  const drawable = (terms: object[]) =>
    terms.map((term): Term => ({ box: [0, 0, 1, 1], ...term })).filter(isTerm);
  return { ...rest, layout: layout.filter(Array.isArray).map(drawable) };
}

/** The query of the search page while that is open, and else an empty one. */
export function openQuery(): Query {
  return parseQuery(openParam("q"));
}

/** Whether photos get scores, rather than only being filtered. */
export function isRanked({ layout, text, event, examples, picture, region }: Query): boolean {
  return Boolean(layout?.length || text || event || examples?.length || picture || region);
}

/** What is sent to the server: the query without its empty canvases. */
export function requestOf({ layout, ...rest }: Query): Query {
  const filled = layout?.filter((terms) => terms.length);
  return filled?.length ? { ...rest, layout: filled } : rest;
}

type Step = string | null;

export function useQuery() {
  const text = useParam("q") ?? null;
  const [draft, preview] = useState<Query | undefined>(undefined);
  const steps = useRef({ past: [] as Step[], future: [] as Step[], now: text }).current;
  const { past, future } = steps;
  // Each new search is a step, whatever made it: the search box and a photo's actions go by the address.
  if (text !== steps.now) {
    past.push(steps.now);
    future.length = 0;
    steps.now = text;
  }

  /** A `minor` change, such as a moved box, can be undone but adds no step for the Back button. */
  const setQuery = (query: Query, { minor = false } = {}) => {
    preview(undefined);
    const next = serializeObject(query);
    if (next !== text) navigate(withParam("q", next), { replace: minor });
  };

  const travel = (from: Step[], to: Step[]) => {
    if (!from.length) return undefined;
    return () => {
      to.push(steps.now);
      steps.now = from.pop() ?? null;
      navigate(withParam("q", steps.now), { replace: true });
    };
  };

  return {
    query: draft ?? parseQuery(text ?? undefined),
    setQuery,
    /** Shows a query, as during a drag, without recording it. */
    preview,
    undo: travel(past, future),
    redo: travel(future, past),
  };
}
