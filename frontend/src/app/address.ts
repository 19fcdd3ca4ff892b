import { useLocation } from "preact-iso";

type Options = { replace?: boolean; state?: unknown };

/** Goes to an address of the app, from anywhere: components, actions or plain functions. */
export function navigate(url: string, { replace = false, state }: Options = {}): void {
  const from = location.pathname;
  if (replace) history.replaceState(state ?? history.state, "", url);
  else history.pushState(state ?? null, "", url);
  // The router reads the address again on this event.
  dispatchEvent(new PopStateEvent("popstate"));
  if (location.pathname !== from) scrollTo(0, 0);
}

/** The present address with one parameter set, or removed by null. */
export function withParam(name: string, value: string | null): string {
  const url = new URL(location.href);
  if (value === null) url.searchParams.delete(name);
  else url.searchParams.set(name, value);
  return url.pathname + url.search;
}

export function useParam(name: string): string | undefined {
  return useLocation().query[name];
}

/** An object kept in the address as JSON. What is no object reads as an empty one. */
export function parseObject<T extends object>(text: string | undefined): Partial<T> {
  try {
    const value = JSON.parse(text ?? "{}");
    return value?.constructor === Object ? value : {};
  } catch {
    return {};
  }
}

export function serializeObject(value: object): string | null {
  const text = JSON.stringify(value);
  return text === "{}" ? null : text;
}
