import { api, data } from "../../api/client";
import type { components } from "../../api/schema";
import { count, formatInstant } from "../../ui/format";
import { ErrorNotice, Loaded, PageHeader } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { Section } from "./parts";
import "./backups.css";

type Backups = components["schemas"]["Backups"];

function Restored({ take_over }: Backups) {
  return (
    <Section title="This library was restored">
      <p>
        In case that was only a trial, nothing is written to the backup that it came from. If it replaces the
        old library, run <code>{take_over}</code> once on the server, and backups go on there.
      </p>
    </Section>
  );
}

function LastGood({ last_good, contents, reminder }: Backups) {
  return (
    <Section title="Last good backup">
      <p>
        {last_good ? formatInstant(last_good) : "There has been none. These photos may have no other copy."}
        {reminder === "overdue" && ". The next one is overdue."}
      </p>
      {contents && (
        <p>
          It holds the database and {count(contents.files, "file")}, in <code>{contents.folder}</code>.
        </p>
      )}
      <p class="muted">
        To make one now, run <code>./run backup FOLDER</code> on the server, with a folder on another disk.
      </p>
    </Section>
  );
}

function LeftOut({ in_place, warning }: Backups) {
  if (!in_place && !warning) return null;
  return (
    <Section title="Not in the backup">
      {in_place > 0 && (
        <p>
          {count(in_place, "file")} imported in place. A backup holds the albums and captions of such photos,
          but not the pictures, so back up their folders yourself.
        </p>
      )}
      {warning && <p>{warning}</p>}
    </Section>
  );
}

function Checks({ contents }: Backups) {
  return (
    <Section title="Checks">
      {contents ? (
        <p>
          Every file in the backup was checked in the four weeks up to that run.
          {contents.checked > 0 && ` The run itself read ${count(contents.checked, "file")} again.`}
          {contents.mended > 0 && ` It mended ${count(contents.mended, "damaged file")} from the library.`}
        </p>
      ) : (
        <p>This backup has not been checked yet. The next run reads all of it.</p>
      )}
      <p class="muted">
        To read all of it now, run <code>./run backup FOLDER --check</code>.
      </p>
    </Section>
  );
}

function Schedule({ every_hours }: Backups) {
  return (
    <Section title="Schedule">
      {every_hours === null ? (
        <p>
          There is none. Start Tessera with <code>TESSERA_BACKUP_DIR</code> set to a folder, and it backs up
          there every day.
        </p>
      ) : (
        <p>Every {count(every_hours, "hour")}.</p>
      )}
    </Section>
  );
}

export default function BackupsPage() {
  const state = useLoad(() => data(api.GET("/api/v1/backups")), []);
  return (
    <>
      <PageHeader title="Backups" />
      <div class="settings backups">
        <Loaded state={state}>
          {(backups) => (
            <>
              {backups.problem && <ErrorNotice message={`The latest backup failed. ${backups.problem}`} />}
              {backups.take_over && <Restored {...backups} />}
              <LastGood {...backups} />
              <LeftOut {...backups} />
              {backups.last_good && <Checks {...backups} />}
              <Schedule {...backups} />
            </>
          )}
        </Loaded>
      </div>
    </>
  );
}
