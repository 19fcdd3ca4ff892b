import { ArchiveRestore } from "lucide-preact";
import { useLocation } from "preact-iso";
import { api, data } from "../../api/client";
import { user } from "../../app/session";
import { status } from "../../app/status";
import { useLoad, useReloadWhile } from "../../ui/useLoad";
import "./backups.css";

const ASK_EVERY_MS = 600_000;
const SENTENCES = {
  never: "This library has no backup yet.",
  restored: "This library was restored, and is not being backed up.",
  overdue: "A backup is overdue.",
  incomplete: "The backup lacks some files.",
};

function Reminder() {
  // An empty library needs no backup, so the first photo changes the answer.
  const backups = useLoad(() => data(api.GET("/api/v1/backups")), [Boolean(status.value?.photos)]);
  useReloadWhile(true, backups, ASK_EVERY_MS);
  const reminder = backups.data?.reminder;
  if (!reminder) return null;
  return (
    <p class="backup-reminder">
      <ArchiveRestore size={16} />
      <span>{SENTENCES[reminder]}</span>
      <a href="/backups">What to do</a>
    </p>
  );
}

export function BackupReminder() {
  const { path } = useLocation();
  return user.value?.is_admin && path !== "/backups" ? <Reminder /> : null;
}
