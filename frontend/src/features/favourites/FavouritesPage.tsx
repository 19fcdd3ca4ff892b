import { Heart } from "lucide-preact";
import { Timeline } from "../../photos/timeline/Timeline";
import { EmptyState, PageHeader } from "../../ui/Page";

export default function FavouritesPage() {
  const text = "Open a photo and press the heart. Your favourites are yours alone.";
  return (
    <>
      <PageHeader title="Favourites" />
      <Timeline
        filters={{ favourite: true }}
        empty={<EmptyState icon={Heart} title="No favourites yet" text={text} />}
      />
    </>
  );
}
