import { Trash2 } from "lucide-preact";
import { api, data } from "../../api/client";
import { libraryChanged } from "../../app/status";
import { pageSource } from "../../photos/pageSource";
import { Timeline } from "../../photos/timeline/Timeline";
import { confirmAction } from "../../ui/Dialog";
import { count } from "../../ui/format";
import { EmptyState, PageHeader } from "../../ui/Page";
import { attempt, toast } from "../../ui/toast";
import { foreverWarning } from "./actions";

async function emptyTrash(): Promise<void> {
  const { deleted } = await data(api.DELETE("/api/v1/trash"));
  libraryChanged();
  toast(`Deleted ${count(deleted, "photo")}`);
}

async function askToEmpty(): Promise<void> {
  await confirmAction(
    "Empty the trash?",
    await foreverWarning({ trash: true }),
    "Delete forever",
    emptyTrash,
  );
}

export default function TrashPage() {
  return (
    <>
      <PageHeader title="Trash" detail="Only you see these. Each is deleted 30 days after it came here.">
        <button type="button" class="button" disabled={!pageSource.value} onClick={() => attempt(askToEmpty)}>
          Empty trash
        </button>
      </PageHeader>
      <Timeline
        filters={{ trashed: true }}
        empty={
          <EmptyState
            icon={Trash2}
            title="The trash is empty"
            text="Photos that you delete wait here, and can be restored."
          />
        }
      />
    </>
  );
}
