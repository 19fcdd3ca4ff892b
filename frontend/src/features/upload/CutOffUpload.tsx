import { CircleAlert, X } from "lucide-preact";
import { count } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { cutOff, forgetCutOff } from "./cutOff";
import { pickFiles } from "./files";
import { upload } from "./queue";

export function CutOffUpload() {
  const note = cutOff.value;
  if (!note) return null;
  return (
    <section class="upload-panel" aria-label="Cut-off upload">
      <div class="upload-summary">
        <CircleAlert class="failed" />
        <p class="grow upload-title">{`${count(note.unsent, "file")} not uploaded`}</p>
        <IconButton icon={X} label="Close" onClick={forgetCutOff} />
      </div>
      <p class="muted small upload-cause">
        {note.signedOut ? "You were signed out" : "The page was closed or reloaded"} before the upload of{" "}
        <strong>{note.name}</strong> was done. Choose the same files again. None is added twice.
      </p>
      <div class="row">
        <button type="button" class="chip" onClick={() => pickFiles(upload)}>
          Choose again
        </button>
      </div>
    </section>
  );
}
