import { signal } from "@preact/signals";
import { ImageUp } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { toast } from "../../ui/toast";
import { useListener } from "../../ui/useListener";
import { droppedFiles } from "./files";
import { upload } from "./queue";

type Target = { label: string; onDrop: (files: File[]) => unknown };

const LIBRARY: Target = { label: "Drop photos or folders to upload them", onDrop: upload };
const target = signal(LIBRARY);

/** While the component is mounted, files dropped on the window go to it rather than into the library. */
export function useDropTarget(own: Target): void {
  useEffect(() => {
    target.value = own;
    return () => {
      if (target.value === own) target.value = LIBRARY;
    };
  }, [own]);
}

export function DropZone() {
  // Entering a child element comes before leaving its parent, so the two are counted.
  const [depth, setDepth] = useState(0);
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  // Browsers offer the page's own pictures as files too; dragging one is no upload.
  useListener("dragstart", (event) => event.target instanceof HTMLImageElement && event.preventDefault());
  useListener("dragenter", (event) => hasFiles(event) && setDepth((was) => was + 1));
  useListener("dragleave", (event) => hasFiles(event) && setDepth((was) => Math.max(was - 1, 0)));
  useListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  useListener("drop", async (event) => {
    setDepth(0);
    if (!event.dataTransfer || !hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    const { onDrop } = target.value;
    onDrop(
      await droppedFiles(event.dataTransfer, (name) => toast(`${name} could not be read, and was left out.`)),
    );
  });
  if (!depth) return null;
  return (
    <div class="drop-zone">
      <ImageUp size={56} strokeWidth={1.5} />
      <p>{target.value.label}</p>
    </div>
  );
}
