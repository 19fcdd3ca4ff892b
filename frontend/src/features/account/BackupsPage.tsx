import { api, data } from "../../api/client";
import { count, formatInstant } from "../../ui/format";
import { ErrorNotice, Loaded, PageHeader } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { Section } from "./parts";

export default function BackupsPage() {
  const backups = useLoad(() => data(api.GET("/api/v1/backups")), []);
  return (
    <>
      <PageHeader title="Backups" />
      <div class="settings">
        <Loaded state={backups}>
          {({ last_good, problem, every_hours }) => (
            <>
              {problem && <ErrorNotice message={`The latest backup had a problem. ${problem}`} />}
              <Section title="Last good backup">
                <p>
                  {last_good
                    ? formatInstant(last_good)
                    : "There has been none. These photos may have no other copy."}
                </p>
                <p class="muted">
                  To make one now, run <code>./run backup FOLDER</code> on the server, with a folder on
                  another disk.
                </p>
              </Section>
              <Section title="Schedule">
                {every_hours === null ? (
                  <p>
                    There is none. Start Tessera with <code>TESSERA_BACKUP_DIR</code> set to a folder, and it
                    backs up there every day.
                  </p>
                ) : (
                  <p>Every {count(every_hours, "hour")}.</p>
                )}
              </Section>
            </>
          )}
        </Loaded>
      </div>
    </>
  );
}
