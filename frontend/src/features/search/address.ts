import type { Query } from "../../api/types";

export function searchAddress(query: Query): string {
  return `/search?${new URLSearchParams({ q: JSON.stringify(query) })}`;
}
