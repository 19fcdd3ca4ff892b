import { Info, LayoutDashboard, Pencil, SearchX, Shapes, Trash2 } from "lucide-preact";
import { useRoute } from "preact-iso";
import { api, data } from "../../api/client";
import { navigate } from "../../app/address";
import { libraryVersion } from "../../app/status";
import { loadConcepts, lookOf } from "../../canvas/looks";
import { findIcon, type TaughtIcon } from "../../canvas/taughtIcons";
import { ResultGrid } from "../../photos/ResultGrid";
import { useResults } from "../../photos/results";
import { IconButton } from "../../ui/IconButton";
import { EmptyState, Loaded, PageHeader } from "../../ui/Page";
import { attempt, toast } from "../../ui/toast";
import { useLoad } from "../../ui/useLoad";
import { mayDelete } from "../saved/warning";
import { searchAddress } from "../search/query";
import { editIcon } from "./dialogs";
import { at, canCorrect, EVERYWHERE, isLearning, loadIcons, restoreIcon } from "./icons";
import { Examples, Learning, partLabel } from "./parts";

async function remove(icon: TaughtIcon): Promise<void> {
  if (!(await mayDelete("icon", icon))) return;
  await data(api.DELETE("/api/v1/icons/{icon_id}", at(icon.id)));
  navigate("/icons");
  toast(`Deleted “${icon.name}”`, () => restoreIcon(icon.id));
}

function detailOf({ mine, owner, parts, parent, shared }: TaughtIcon): string {
  const labels = parts.flatMap((part) => partLabel(part) ?? []);
  const facts = [
    mine ? shared && "Shared with your family" : `From ${owner}`,
    parent && `Also counts as ${lookOf({ concept: parent }).label.toLowerCase()}`,
    mine && labels.length && `Made of ${labels.join(", ")}`,
  ];
  return facts.filter(Boolean).join(" · ");
}

function Boxes({ icon }: { icon: TaughtIcon }) {
  const load = () => data(api.GET("/api/v1/icons/{icon_id}/examples", at(icon.id)));
  return (
    <Loaded state={useLoad(load, [icon.id, libraryVersion.value])}>
      {(examples) => (
        <>
          <Examples examples={examples} caption={({ shows }) => (shows ? icon.name : `Not ${icon.name}`)} />
          <p class="muted">
            To improve it, select photos below and choose “Teach an icon” for the right ones, or “Not this
            icon” for the wrong ones.
          </p>
        </>
      )}
    </Loaded>
  );
}

function Amiss({ icon }: { icon: TaughtIcon }) {
  return (
    <div class="notice icon-notice" role="status">
      <Info size={18} />
      <p class="grow">{icon.notice}</p>
      {icon.deleted_parts.map(({ id, name }) => (
        <button key={id} type="button" class="chip" onClick={() => attempt(() => restoreIcon(id))}>
          Restore “{name}”
        </button>
      ))}
    </div>
  );
}

function Found({ icon }: { icon: TaughtIcon }) {
  const query = { layout: [[{ icon: icon.id, box: EVERYWHERE }]] };
  const title = isLearning(icon) ? "Looking through your photos" : "No photos found";
  return (
    <>
      <PageHeader title={icon.name} detail={detailOf(icon)}>
        <a class="button" href={searchAddress(query)}>
          <LayoutDashboard size={18} /> Search by layout
        </a>
        {icon.mine && <IconButton icon={Pencil} label="Edit icon" onClick={() => editIcon(icon)} />}
        {icon.mine && (
          <IconButton icon={Trash2} label="Delete icon" onClick={() => attempt(() => remove(icon))} />
        )}
      </PageHeader>
      <div class="stack teaching">
        {icon.notice && <Amiss icon={icon} />}
        {canCorrect({ icon: icon.id }) && <Boxes icon={icon} />}
        <Learning icon={icon} />
      </div>
      <section aria-label="Results">
        <ResultGrid
          results={useResults(query)}
          scope={{ query }}
          empty={<EmptyState icon={SearchX} title={title} />}
        />
      </section>
    </>
  );
}

export default function IconPage() {
  const { id } = useRoute().params;
  const icon = findIcon(id);
  return (
    <Loaded state={useLoad(() => Promise.all([loadIcons(), loadConcepts()]), [id, libraryVersion.value])}>
      {() =>
        icon ? (
          <Found icon={icon} />
        ) : (
          <EmptyState icon={Shapes} title="There is no such icon">
            <a class="button" href="/icons">
              Your icons
            </a>
          </EmptyState>
        )
      }
    </Loaded>
  );
}
