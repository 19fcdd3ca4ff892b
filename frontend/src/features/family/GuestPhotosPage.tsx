import { CircleCheck } from "lucide-preact";
import { api, data } from "../../api/client";
import { ResultGrid } from "../../photos/ResultGrid";
import { useResults } from "../../photos/results";
import { EmptyState, PageHeader } from "../../ui/Page";

export default function GuestPhotosPage() {
  const results = useResults({}, ({ cursor, limit }) =>
    data(api.GET("/api/v1/guest-photos", { params: { query: { cursor: Number(cursor), limit } } })),
  );
  return (
    <>
      <PageHeader
        title="From guests"
        detail="Only you see these. Select photos to add them to an album, or to approve them for your library, where they count as your own."
      />
      <ResultGrid
        results={results}
        empty={<EmptyState icon={CircleCheck} title="No photo from a guest is held back" />}
      />
    </>
  );
}
