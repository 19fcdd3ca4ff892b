import { CopyCheck } from "lucide-preact";
import { api, data } from "../../api/client";
import { useParam } from "../../app/address";
import { libraryVersion } from "../../app/status";
import { PhotoViewer } from "../../photos/viewer/PhotoViewer";
import { count } from "../../ui/format";
import { EmptyState, Loaded, PageHeader } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { Group } from "./Group";
import "./duplicates.css";

const PAGE = 20;

export default function DuplicatesPage() {
  const offset = Math.max(Number.parseInt(useParam("from") ?? "", 10) || 0, 0);
  const load = () => data(api.GET("/api/v1/duplicates", { params: { query: { offset, limit: PAGE } } }));
  const state = useLoad(load, [offset, libraryVersion.value]);
  const total = state.data?.count;
  const link = (label: string, from: number) => (
    <a class="button" href={`/duplicates?from=${from}`} onClick={() => scrollTo(0, 0)}>
      {label}
    </a>
  );
  return (
    <>
      <PageHeader
        title="Duplicates"
        detail={
          total
            ? `${count(total, "group")} of copies and bursts to review. Tick the photos to keep.`
            : undefined
        }
      />
      <Loaded state={state}>
        {({ results, count: groups }) => (
          <div class="stack" aria-busy={state.loading}>
            {results.map((group) => (
              <Group key={group.photos.map(({ id }) => id).join()} {...group} />
            ))}
            {!groups && (
              <EmptyState
                icon={CopyCheck}
                title="Nothing to review"
                text="Copies of one picture, and bursts of nearly the same shot, appear here. Identical files are only ever stored once."
              />
            )}
            <div class="form-actions">
              {offset > 0 && link("Newer", Math.max(offset - PAGE, 0))}
              {offset + PAGE < groups && link("Older", offset + PAGE)}
            </div>
            <PhotoViewer tiles={results.flatMap((group) => group.photos)} />
          </div>
        )}
      </Loaded>
    </>
  );
}
