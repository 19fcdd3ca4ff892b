import type { Feature } from "../../app/extensions";
import { CutOffUpload } from "./CutOffUpload";
import { DropZone } from "./DropZone";
import { UnfinishedUploads } from "./UnfinishedUploads";
import { UploadButton } from "./UploadButton";
import { UploadPanel } from "./UploadPanel";
import "./upload.css";

export default {
  headerActions: [{ Component: UploadButton }],
  overlays: [
    { Component: DropZone },
    { Component: UploadPanel },
    { Component: CutOffUpload },
    { Component: UnfinishedUploads },
  ],
} satisfies Feature;
