import { Presentation } from "lucide-preact";
import type { Feature } from "../../app/extensions";
import { pageSource } from "../../photos/pageSource";
import type { FetchPage } from "../../photos/results";
import { LIBRARY } from "../../photos/scope";
import { openDialog } from "../../ui/Dialog";
import { IconButton } from "../../ui/IconButton";
import { attempt } from "../../ui/toast";

export async function playSlideshow(source: FetchPage, base = LIBRARY.base): Promise<void> {
  const { Slideshow } = await import("./Slideshow");
  await openDialog((close) => <Slideshow source={source} base={base} onClosed={close} />);
}

function SlideshowButton() {
  const source = pageSource.value;
  if (!source) return null;
  return (
    <IconButton icon={Presentation} label="Slideshow" onClick={() => attempt(() => playSlideshow(source))} />
  );
}

export default {
  headerActions: [{ Component: SlideshowButton, order: 30 }],
  selectionActions: [
    {
      label: "Slideshow",
      icon: Presentation,
      order: 55,
      guests: true,
      run: (results, { base }) => playSlideshow(async () => ({ results, next: null }), base),
    },
  ],
} satisfies Feature;
