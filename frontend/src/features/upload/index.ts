import type { Feature } from "../../app/extensions";
import { DropZone } from "./DropZone";
import { sendWhole } from "./sendWhole";
import { UploadButton } from "./UploadButton";
import { UploadPanel } from "./UploadPanel";
import "./upload.css";

export default {
  headerActions: [{ Component: UploadButton }],
  overlays: [{ Component: DropZone }, { Component: UploadPanel }],
  uploaders: [{ accepts: () => true, send: sendWhole, order: 100 }],
} satisfies Feature;
