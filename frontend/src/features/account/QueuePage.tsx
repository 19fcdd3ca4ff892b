import { CircleAlert, HardDrive, Hourglass } from "lucide-preact";
import { api, data } from "../../api/client";
import { count } from "../../ui/format";
import { ErrorNotice, Loaded, PageHeader } from "../../ui/Page";
import { attempt } from "../../ui/toast";
import { useLoad, useReloadWhile } from "../../ui/useLoad";
import { Line, Section } from "./parts";

const REFRESH_MS = 3000;
/** What each kind of job does, and to what. */
const WORK: Record<string, [name: string, subject: string]> = {
  index: ["Making photos searchable", "photo"],
  place: ["Naming places", "photo"],
  video: ["Preparing a video to play", "video"],
  "video ahead": ["Preparing videos in advance", "video"],
  icon: ["Looking for taught icons in photos", "icon"],
  discovery: ["Discovering patterns", "request"],
  import: ["Unpacking and finishing imports", "import"],
};
const workName = (kind: string) => WORK[kind]?.[0] ?? kind;
const subjectOf = (kind: string) => WORK[kind]?.[1] ?? "task";

export default function QueuePage() {
  const queue = useLoad(() => data(api.GET("/api/v1/queue")), []);
  useReloadWhile(true, queue, REFRESH_MS);
  const retry = (
    <button
      type="button"
      class="button"
      onClick={() => attempt(() => api.POST("/api/v1/queue/retry").then(queue.reload))}
    >
      Try all again
    </button>
  );
  return (
    <>
      <PageHeader title="Background work" />
      <div class="settings">
        <Loaded state={queue}>
          {({ worker_running, waiting, offline, failed, failures }) => (
            <>
              {!worker_running && (
                <ErrorNotice message="No worker is running, so this work waits. Restart Tessera, or see its log." />
              )}
              <Section title="Waiting">
                {!waiting.length && <p class="muted">Nothing is waiting.</p>}
                <ul>
                  {waiting.map((work) => (
                    <Line
                      key={work.kind}
                      icon={Hourglass}
                      title={workName(work.kind)}
                      detail={`${count(work.count, subjectOf(work.kind))} to go`}
                    />
                  ))}
                </ul>
              </Section>
              {offline.length > 0 && (
                <Section title="Waiting for files">
                  <p class="muted">
                    These originals are offline or missing. Connect their drive, and the work goes on by
                    itself.
                  </p>
                  <ul>
                    {offline.map((work) => (
                      <Line
                        key={work.kind}
                        icon={HardDrive}
                        title={workName(work.kind)}
                        detail={count(work.count, subjectOf(work.kind))}
                      />
                    ))}
                  </ul>
                </Section>
              )}
              <Section title="Failed" action={failed > 0 && retry}>
                <p class="muted">
                  {failed
                    ? `${count(failed, "task")} failed. The originals are untouched.`
                    : "Nothing has failed."}
                </p>
                <ul>
                  {failures.map((failure) => (
                    <Line
                      key={failure}
                      icon={CircleAlert}
                      title={failure.filename ?? `${failure.owner}’s ${subjectOf(failure.kind)}`}
                      detail={`${workName(failure.kind)}: ${failure.error}`}
                    />
                  ))}
                </ul>
              </Section>
            </>
          )}
        </Loaded>
      </div>
    </>
  );
}
