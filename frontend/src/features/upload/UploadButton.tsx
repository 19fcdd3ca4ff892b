import { FileArchive, FolderUp, ImageUp, Upload } from "lucide-preact";
import { Menu } from "../../ui/Menu";
import { pickFiles } from "./files";
import { upload } from "./queue";

export function UploadButton() {
  return (
    <Menu
      label="Upload"
      class="button quiet"
      trigger={
        <>
          <Upload size={20} />
          <span class="wide-only">Upload</span>
        </>
      }
      items={[
        { label: "Photos and videos", icon: ImageUp, run: () => pickFiles(upload) },
        { label: "A folder", icon: FolderUp, run: () => pickFiles(upload, { folder: true }) },
        { label: "Google Takeout or other zips", icon: FileArchive, run: () => pickFiles(upload) },
      ]}
    />
  );
}
