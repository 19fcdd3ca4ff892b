import { CircleAlert, Sparkles } from "lucide-preact";
import { api, data } from "../../api/client";
import type { components } from "../../api/schema";
import { findIcon } from "../../canvas/taughtIcons";
import { Crop } from "../../photos/Crop";
import { Dialog, openDialog } from "../../ui/Dialog";
import { Field, Form } from "../../ui/Form";
import { EmptyState, Loaded, Loading, PageHeader } from "../../ui/Page";
import { useLoad, useReloadWhile } from "../../ui/useLoad";
import { albums, events } from "../search/filters";
import { iconAddress, loadIcons, taught } from "../teach/icons";
import "./discover.css";

type Pattern = components["schemas"]["DiscoveredPattern"];

function Choose({ close }: { close: () => void }) {
  const state = useLoad(async () => ({ Albums: await albums(), Events: await events() }), []);
  const start = async (ticked: Record<string, string>) => {
    const of = (kind: string) => Object.keys(ticked).filter((id) => ticked[id] === kind);
    await data(api.POST("/api/v1/discovery", { body: { albums: of("Albums"), events: of("Events") } }));
    close();
  };
  return (
    <Dialog title="Where shall Tessera look?" onClose={close}>
      <Form submit="Look for patterns" onSubmit={start} onCancel={close}>
        <Loaded state={state}>
          {(kinds) => (
            <div class="discover-choices">
              {Object.entries(kinds).map(([kind, choices]) => (
                <fieldset key={kind} hidden={!choices.length}>
                  <legend>{kind}</legend>
                  {choices.map(({ value, label, detail }) => (
                    <label key={value} class="check">
                      <input type="checkbox" name={value} value={kind} /> {label}
                      <span class="muted small">{detail}</span>
                    </label>
                  ))}
                </fieldset>
              ))}
            </div>
          )}
        </Loaded>
      </Form>
    </Dialog>
  );
}

function PatternCard({ pattern, onNamed }: { pattern: Pattern; onNamed: () => void }) {
  const icon = findIcon(pattern.icon ?? undefined);
  const name = async (body: { name: string }) => {
    const params = { path: { pattern_id: pattern.id } };
    await taught(api.POST("/api/v1/discovery/{pattern_id}/icon", { params, body }));
    onNamed();
  };
  return (
    <article class="card stack">
      <div class="patches">
        {pattern.patches.map((patch) => (
          <Crop key={patch.photo} crop={patch} />
        ))}
      </div>
      {icon ? (
        <a class="button" href={iconAddress(icon.id)}>
          Open “{icon.name}”
        </a>
      ) : (
        <Form submit="Make an icon" onSubmit={name}>
          <Field label="What do these show?" name="name" required maxLength={100} autocomplete="off" />
        </Form>
      )}
    </article>
  );
}

export default function DiscoverPage() {
  const state = useLoad(
    async () => (await Promise.all([data(api.GET("/api/v1/discovery")), loadIcons()]))[0],
    [],
  );
  useReloadWhile(state.data?.state === "working", state);
  const choose = async () => {
    await openDialog((close) => <Choose close={() => close()} />);
    state.reload();
  };
  const chooser = (
    <button type="button" class="button primary" onClick={choose}>
      Choose albums or events
    </button>
  );
  return (
    <>
      <PageHeader
        title="Discover icons"
        detail="Name the patterns that mean something to you, and they become icons."
      >
        {Boolean(state.data?.patterns.length) && chooser}
      </PageHeader>
      <Loaded state={state}>
        {({ state: stage, patterns, error }) => {
          if (error)
            return (
              <EmptyState icon={CircleAlert} title="Looking for patterns failed" text={error}>
                {chooser}
              </EmptyState>
            );
          if (stage === "working")
            return (
              <EmptyState
                icon={Sparkles}
                title="Looking for patterns"
                text="This goes on if you leave the page."
              >
                <Loading />
              </EmptyState>
            );
          if (!patterns.length) {
            const [title, text] =
              stage === "none"
                ? [
                    "Let Tessera find what recurs",
                    "It looks for what sets some albums or events apart from the rest.",
                  ]
                : ["Nothing stood out", "Try albums or events with more photos, or that differ more."];
            return (
              <EmptyState icon={Sparkles} title={title} text={text}>
                {chooser}
              </EmptyState>
            );
          }
          return [...new Set(patterns.map(({ group }) => group))].map((name) => (
            <section key={name} class="discovered" aria-label={name}>
              <h2>Typical of {name}</h2>
              {patterns
                .filter(({ group }) => group === name)
                .map((pattern) => (
                  <PatternCard key={pattern.id} pattern={pattern} onNamed={state.reload} />
                ))}
            </section>
          ));
        }}
      </Loaded>
    </>
  );
}
