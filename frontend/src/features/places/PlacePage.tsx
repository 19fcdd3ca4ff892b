import { MapPinOff } from "lucide-preact";
import { useParam } from "../../app/address";
import { Timeline } from "../../photos/timeline/Timeline";
import { EmptyState, PageHeader } from "../../ui/Page";

export default function PlacePage() {
  const place = useParam("place") ?? "";
  const empty = (
    <EmptyState icon={MapPinOff} title="No photos from there">
      <a class="button" href="/places">
        Show the map
      </a>
    </EmptyState>
  );
  return (
    <>
      <PageHeader title={place || "Everywhere"} />
      <Timeline filters={{ place }} empty={empty} />
    </>
  );
}
