import { signal } from "@preact/signals";
import { Sparkles } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { api, data } from "../../api/client";
import { libraryVersion } from "../../app/status";
import { mediaUrl } from "../../photos/scope";
import { EmptyState, ErrorNotice, Loading, PageHeader } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { headingOf, type Moment, momentAddress } from "./moment";
import { OnThisDay } from "./OnThisDay";

type Pages = { version: number; moments: Moment[]; next?: string | null };

/** Outlives the page, so that Back returns to the same place in the list. */
const loaded = signal<Pages>({ version: -1, moments: [] });

async function loadMore(): Promise<void> {
  const before = loaded.value;
  const query = { before: before.next ?? undefined };
  const { results, next } = await data(api.GET("/api/v1/moments", { params: { query } }));
  if (loaded.value === before) loaded.value = { ...before, moments: [...before.moments, ...results], next };
}

function untilNear(element: Element): Promise<void> {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        resolve();
      },
      { rootMargin: "900px" },
    );
    observer.observe(element);
  });
}

function Card({ moment }: { moment: Moment }) {
  const { title, detail } = headingOf(moment);
  return (
    <a href={momentAddress(moment)}>
      <span class="collage">
        {moment.highlights.slice(0, 3).map((tile) => (
          <img
            key={tile.id}
            src={mediaUrl(tile, "thumbnail")}
            alt=""
            loading="lazy"
            style={{ backgroundColor: tile.color }}
          />
        ))}
      </span>
      <h2>{title}</h2>
      <p class="muted small">{detail}</p>
    </a>
  );
}

export default function MomentsPage() {
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const version = libraryVersion.peek();
    const { moments, version: known } = loaded.peek();
    if (known !== version || !moments.length) loaded.value = { version, moments: [] };
  }, []);
  const { moments, next } = loaded.value;
  const more = useLoad(async () => {
    if (next !== null) await untilNear(end.current as Element).then(loadMore);
  }, [loaded.value]);
  const text =
    "Photos taken close together become a moment, with its best pictures picked for you. Add a few from one outing.";
  return (
    <>
      <PageHeader title="Moments" />
      <OnThisDay />
      <div class="moments">
        {moments.map((moment) => (
          <Card key={moment.start} moment={moment} />
        ))}
      </div>
      <div ref={end}>
        {more.error ? <ErrorNotice message={more.error} retry={more.reload} /> : next !== null && <Loading />}
      </div>
      {next === null && !moments.length && <EmptyState icon={Sparkles} title="No moments yet" text={text} />}
    </>
  );
}
