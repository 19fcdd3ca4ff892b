import { EyeOff } from "lucide-preact";
import { Timeline } from "../../photos/timeline/Timeline";
import { EmptyState, PageHeader } from "../../ui/Page";

export default function HiddenPage() {
  return (
    <>
      <PageHeader
        title="Hidden"
        detail="Only you see these, and only here: not in albums, searches or links."
      />
      <Timeline
        filters={{ hidden: true }}
        empty={
          <EmptyState
            icon={EyeOff}
            title="No hidden photos"
            text="Select photos and choose “Hide” under “More actions”."
          />
        }
      />
    </>
  );
}
