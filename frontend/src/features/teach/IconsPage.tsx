import { Combine, Shapes, Sparkles } from "lucide-preact";
import { api, data } from "../../api/client";
import { navigate } from "../../app/address";
import { libraryVersion } from "../../app/status";
import { loadConcepts, lookOf } from "../../canvas/looks";
import { Pictogram } from "../../canvas/Sketch";
import { icons, type TaughtIcon } from "../../canvas/taughtIcons";
import { count } from "../../ui/format";
import { EmptyState, Loaded, PageHeader } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { combineIcons } from "./dialogs";
import { iconAddress, loadIcons } from "./icons";
import { Examples, Learning, partLabel } from "./parts";
import "../../canvas/canvas.css";

const HOW =
  "Select a few photos that show your tent or your dog, choose “Teach an icon”, and draw a box on each.";

function detailOf({ mine, owner, parts, boxes, notice, failed }: TaughtIcon): string {
  if (failed) return "Learning failed";
  if (!mine) return `From ${owner}`;
  if (!parts.length) return count(boxes, "box", "boxes") + (notice ? " on show" : "");
  const left = parts.filter(partLabel).length;
  return `${left < parts.length ? `${left} of ` : ""}${count(parts.length, "part")}`;
}

async function combine(): Promise<void> {
  const whole = await combineIcons();
  if (whole) navigate(iconAddress(whole.id));
}

export default function IconsPage() {
  const state = useLoad(
    () => Promise.all([data(api.GET("/api/v1/corrections")), loadIcons(), loadConcepts()]),
    [libraryVersion.value],
  );
  return (
    <>
      <PageHeader title="Your icons">
        <button type="button" class="button" disabled={!state.data} onClick={combine}>
          <Combine size={18} /> Combine
        </button>
        <a class="button" href="/discover">
          <Sparkles size={18} /> Discover
        </a>
      </PageHeader>
      <Loaded state={state}>
        {([corrections]) => (
          <div class="stack teaching">
            {icons.value.length ? (
              <>
                <p class="muted">{HOW}</p>
                <div class="icon-cards">
                  {icons.value.map((icon) => (
                    <a key={icon.id} href={iconAddress(icon.id)}>
                      <Pictogram subject={{ icon: icon.id }} />
                      <strong>{icon.name}</strong>
                      <span class="muted small">{detailOf(icon)}</span>
                      <Learning icon={icon} />
                    </a>
                  ))}
                </div>
              </>
            ) : (
              <EmptyState icon={Shapes} title="Teach Tessera what matters to you" text={HOW}>
                <a class="button primary" href="/">
                  Choose photos
                </a>
              </EmptyState>
            )}
            {corrections.length > 0 && (
              <>
                <h2>Your corrections</h2>
                <Examples
                  examples={corrections}
                  caption={(example) => `Not ${lookOf(example).label.toLowerCase()}`}
                />
              </>
            )}
          </div>
        )}
      </Loaded>
    </>
  );
}
