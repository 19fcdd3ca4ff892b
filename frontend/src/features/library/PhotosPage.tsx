import { FolderUp, ImageUp, SearchX } from "lucide-preact";
import type { Filters } from "../../api/types";
import { navigate, parseObject, serializeObject, useParam, withParam } from "../../app/address";
import { extensions } from "../../app/extensions";
import { Slots } from "../../app/Slots";
import { Timeline } from "../../photos/timeline/Timeline";
import { EmptyState, PageHeader } from "../../ui/Page";
import { pickFiles } from "../upload/files";
import { upload } from "../upload/queue";

function NoPhotos() {
  return (
    <EmptyState
      icon={ImageUp}
      title="Add your first photos"
      text="Drop photos or whole folders anywhere on this page. The originals are kept exactly as they are."
    >
      <button type="button" class="button primary" onClick={() => pickFiles(upload)}>
        <ImageUp size={18} /> Choose photos
      </button>
      <button type="button" class="button" onClick={() => pickFiles(upload, { folder: true })}>
        <FolderUp size={18} /> Choose a folder
      </button>
    </EmptyState>
  );
}

export default function PhotosPage() {
  const text = useParam("filters");
  const filters = parseObject<Filters>(text);
  const setFilters = (next: Filters) => navigate(withParam("filters", serializeObject(next)));
  const noMatch = (
    <EmptyState icon={SearchX} title="No photos pass these filters">
      <a class="button" href="/">
        Show all photos
      </a>
    </EmptyState>
  );
  return (
    <>
      <PageHeader title="Photos">
        <Slots of={extensions("timelineToolbar")} props={{ filters, setFilters }} />
      </PageHeader>
      <Slots of={extensions("aboveTimeline")} props={{ filters, setFilters }} />
      <Timeline filters={filters} empty={text ? noMatch : <NoPhotos />} />
    </>
  );
}
