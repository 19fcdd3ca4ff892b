import { Trash2 } from "lucide-preact";
import { api, data } from "../../api/client";
import { libraryChanged } from "../../app/status";
import { Timeline } from "../../photos/timeline/Timeline";
import { Dialog, openDialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { count } from "../../ui/format";
import { EmptyState, PageHeader } from "../../ui/Page";
import { toast } from "../../ui/toast";
import { FOREVER } from "./actions";

function EmptyTrash({ close }: { close: () => void }) {
  const empty = async () => {
    const { deleted } = await data(api.DELETE("/api/v1/trash"));
    libraryChanged();
    close();
    toast(`Deleted ${count(deleted, "photo")}`);
  };
  return (
    <Dialog title="Empty the trash?" onClose={close}>
      <Form submit="Delete forever" danger onSubmit={empty} onCancel={close}>
        <p>{FOREVER}</p>
      </Form>
    </Dialog>
  );
}

export default function TrashPage() {
  return (
    <>
      <PageHeader title="Trash" detail="Only you see these. Each is deleted 30 days after it came here.">
        <button
          type="button"
          class="button"
          onClick={() => openDialog((close) => <EmptyTrash close={close} />)}
        >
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
