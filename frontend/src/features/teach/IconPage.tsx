import { LayoutDashboard, Pencil, SearchX, Shapes, Trash2 } from "lucide-preact";
import { useRoute } from "preact-iso";
import { api, data } from "../../api/client";
import { navigate } from "../../app/address";
import { libraryVersion } from "../../app/status";
import { ResultGrid } from "../../photos/ResultGrid";
import { useResults } from "../../photos/results";
import { IconButton } from "../../ui/IconButton";
import { EmptyState, Loaded, PageHeader } from "../../ui/Page";
import { attempt, toast } from "../../ui/toast";
import { useLoad } from "../../ui/useLoad";
import { loadConcepts, lookOf } from "../search/looks";
import { searchAddress } from "../search/query";
import { editIcon } from "./dialogs";
import {
  addExample,
  at,
  canCorrect,
  EVERYWHERE,
  findIcon,
  loadIcons,
  type TaughtIcon,
  taught,
} from "./icons";
import { Examples, Learning } from "./parts";

async function remove({ id, name }: TaughtIcon): Promise<void> {
  await data(api.DELETE("/api/v1/icons/{icon_id}", at(id)));
  navigate("/icons");
  toast(`Deleted “${name}”`, () => taught(api.POST("/api/v1/icons/{icon_id}/restore", at(id))));
}

function detailOf({ mine, owner, parts, parent, shared }: TaughtIcon): string {
  const labels = parts.map((part) => lookOf(findIcon(part) ? { icon: part } : { concept: part }).label);
  const facts = [
    mine ? shared && "Shared with your family" : `From ${owner}`,
    parent && `Also counts as ${lookOf({ concept: parent }).label.toLowerCase()}`,
    mine && parts.length && `Made of ${labels.join(", ")}`,
  ];
  return facts.filter(Boolean).join(" · ");
}

function Boxes({ icon }: { icon: TaughtIcon }) {
  const load = () => data(api.GET("/api/v1/icons/{icon_id}/examples", at(icon.id)));
  return (
    <Loaded state={useLoad(load, [icon.id, libraryVersion.value])}>
      {(examples) => (
        <>
          <Examples
            examples={examples}
            caption={({ shows }) => (shows ? icon.name : `Not ${icon.name}`)}
            putBack={(example) => addExample(icon.id, example, example.shows)}
          />
          <p class="muted">
            To improve it, select photos below and choose “Teach an icon” for the right ones, or “Not this
            icon” for the wrong ones.
          </p>
        </>
      )}
    </Loaded>
  );
}

function Found({ icon }: { icon: TaughtIcon }) {
  const query = { layout: [[{ icon: icon.id, box: EVERYWHERE }]] };
  const title = icon.progress < 1 ? "Looking through your photos" : "No photos found";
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
    <Loaded state={useLoad(() => Promise.all([loadIcons(), loadConcepts()]), [id])}>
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
