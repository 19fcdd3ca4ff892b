/** What the ids in a search stand for, and what to do when one of those things has gone. */

import { SearchX } from "lucide-preact";
import { api, data } from "../../api/client";
import type { components } from "../../api/schema";
import type { Query, SearchBody } from "../../api/types";
import type { QueryProps } from "../../app/extensions";
import { libraryVersion } from "../../app/status";
import { EmptyState } from "../../ui/Page";
import { attempt } from "../../ui/toast";
import { useLoad } from "../../ui/useLoad";
import { restoreEvent } from "../events/events";
import { restoreIcon } from "../teach/icons";
import { requestOf } from "./query";

export type Named = components["schemas"]["Named"];
type Names = { names: Named[]; notes: string[] };

export const isMissing = ({ state }: Named) => ["blank", "deleted", "gone"].includes(state);

const loadNames = (query: Query) =>
  data(api.POST("/api/v1/search/names", { body: requestOf(query) as SearchBody }));

export function useNames(query: Query): Names {
  const { layout, examples, not_examples, region, picture, event, people, album, owner } = query;
  const icons = layout?.flat().map(({ icon }) => icon);
  const ids = [icons, examples, not_examples, region?.photo, picture, event, people, album, owner]
    .flat()
    .filter(Boolean);
  const load = async () => (ids.length ? loadNames(query) : undefined);
  const { data: loaded } = useLoad(load, [ids.join(), libraryVersion.value]);
  // The reply to the search before stays until the next has come.
  return { names: loaded?.names.filter(({ id }) => ids.includes(id)) ?? [], notes: loaded?.notes ?? [] };
}

const restore = ({ kind, id }: Named) => (kind === "icon" ? restoreIcon(id) : restoreEvent(id));

export function RestoreButtons(props: { names: Named[]; class: string }) {
  const deleted = props.names.filter(({ state }) => state === "deleted");
  return (
    <>
      {deleted.map((named) => (
        <button
          key={named.id}
          type="button"
          class={props.class}
          onClick={() => attempt(() => restore(named))}
        >
          Restore “{named.name}”
        </button>
      ))}
    </>
  );
}

export function SomethingMissing({ names, notes, query, setQuery }: Names & QueryProps) {
  const goOn = async () => setQuery((await loadNames(query)).left as Query);
  return (
    <EmptyState icon={SearchX} title="A part of this search is missing" text={notes.join(" ")}>
      <button type="button" class="button primary" onClick={() => attempt(goOn)}>
        Search with what is left
      </button>
      <RestoreButtons names={names} class="button" />
    </EmptyState>
  );
}
