/** Getting files from the user: by picking, or by dropping files and folders. */

import { onOwnClock } from "../../ui/format";

const JUNK =
  /^(\._.*|.*\.(aae|thm|lrv|cpi|bdm|mpl)|\.DS_Store|Thumbs\.db|desktop\.ini|\.picasa\.ini|\.nomedia|\.localized|@eaDir|__MACOSX|\.thumbnails)$/i;

const droppedAt = new WeakMap<File, string>();

/** The file's name after the folders that it came in. */
export function pathOf(file: File): string {
  return droppedAt.get(file) || file.webkitRelativePath || file.name;
}

/** What operating systems and storage boxes leave in folders: neither photos nor errors. */
export function isJunk(file: File): boolean {
  return pathOf(file)
    .split("/")
    .some((part) => JUNK.test(part));
}

export function isSidecar({ name }: File): boolean {
  return /\.(json|xmp|csv)$/i.test(name);
}

export function pickFiles(onPicked: (files: File[]) => void, { folder = false } = {}): void {
  // No `accept`: Android strips the place from photos when the input asks for images only.
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    hidden: true,
    webkitdirectory: folder,
  });
  input.oncancel = () => input.remove();
  input.onchange = () => {
    onPicked([...(input.files ?? [])]);
    input.remove();
  };
  // Safari forgets an input that is not in the page before the user has chosen.
  document.body.append(input);
  input.click();
}

async function filesIn(entry: FileSystemEntry, onUnreadable: (name: string) => void): Promise<File[]> {
  if (JUNK.test(entry.name)) return [];
  try {
    if (entry.isFile) {
      const file = await new Promise<File>((ok, fail) => (entry as FileSystemFileEntry).file(ok, fail));
      droppedAt.set(file, entry.fullPath.slice(1));
      return [file];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const found: File[][] = [];
    // A folder is handed out a hundred entries at a time.
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((ok, fail) => reader.readEntries(ok, fail));
      if (!batch.length) return found.flat();
      found.push(...(await Promise.all(batch.map((child) => filesIn(child, onUnreadable)))));
    }
  } catch {
    onUnreadable(entry.name);
    return [];
  }
}

export async function droppedFiles(transfer: DataTransfer, onUnreadable: (name: string) => void) {
  const found = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    // A picture dragged from another page has no entry.
    return entry ? filesIn(entry, onUnreadable) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

/** When the file was last changed, on this device's wall clock. */
export function modifiedAt(file: File): string {
  return onOwnClock(file.lastModified);
}
