import { Sparkles } from "lucide-preact";
import { api, data } from "../../api/client";
import type { QueryProps } from "../../app/extensions";
import { useLoad } from "../../ui/useLoad";

/** Offered in a search by examples, once there is a discovery to compare by. */
export function ByPatterns({ query, setQuery }: QueryProps) {
  const hasExamples = Boolean(query.examples?.length);
  const load = async () => hasExamples && (await data(api.GET("/api/v1/discovery"))).patterns.length > 0;
  const chosen = query.similar === "discovered";
  if (!useLoad(load, [hasExamples]).data && !chosen) return null;
  return (
    <button
      type="button"
      class="chip"
      aria-pressed={chosen}
      onClick={() => setQuery({ ...query, similar: chosen ? undefined : "discovered" })}
    >
      <Sparkles size={16} /> By discovered patterns
    </button>
  );
}
