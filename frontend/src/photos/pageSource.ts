import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { FetchPage } from "./results";

/** Fetches the photos of the grid that is on the page, in its order. Unset when there are none. */
export const pageSource = signal<FetchPage | undefined>(undefined);

export function usePageSource(source: FetchPage | undefined): void {
  useEffect(() => {
    if (!source) return;
    pageSource.value = source;
    return () => {
      if (pageSource.value === source) pageSource.value = undefined;
    };
  }, [source]);
}
