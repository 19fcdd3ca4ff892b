import { Bell } from "lucide-preact";
import { api, data } from "../../api/client";
import type { components } from "../../api/schema";
import { ResultGrid } from "../../photos/ResultGrid";
import { useResults } from "../../photos/results";
import { mediaUrl } from "../../photos/scope";
import { openPhoto } from "../../photos/viewer/address";
import { count, formatInstant } from "../../ui/format";
import { EmptyState, Loaded, PageHeader } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { unseen } from "./household";
import "./family.css";

type News = components["schemas"]["News"];

const LEAST_REACTIONS = 3;

function Feed({ news }: { news: News }) {
  const since = (news.photos && news.seen_at) || undefined;
  const results = useResults({}, ({ cursor, limit }) =>
    data(api.GET("/api/v1/news/photos", { params: { query: { since, cursor: Number(cursor), limit } } })),
  );
  const reactions = news.reactions.filter((reaction, place) => reaction.new || place < LEAST_REACTIONS);
  return (
    <>
      <div class="news-list">
        {reactions.map((reaction) => (
          <button key={reaction} type="button" onClick={() => openPhoto(reaction.photo.id)}>
            <img src={mediaUrl(reaction.photo, "thumbnail")} alt={reaction.photo.filename} />
            <span class="grow">
              <span class="news-text">
                <strong>{reaction.username}</strong>{" "}
                {reaction.text === null ? "likes your photo" : `“${reaction.text}”`}
              </span>
              <span class="muted small">{formatInstant(reaction.at)}</span>
            </span>
            {reaction.new && <span class="badge">New</span>}
          </button>
        ))}
      </div>
      {results.tiles.length > 0 && (
        <h2 class="news-heading">
          {news.photos ? count(news.photos, "new photo") : "No new photos. Shared earlier:"}
        </h2>
      )}
      <ResultGrid
        results={results}
        empty={
          !reactions.length && (
            <EmptyState
              icon={Bell}
              title="Nothing new"
              text="Photos, comments and likes from your family appear here."
            />
          )
        }
      />
    </>
  );
}

export default function NewsPage() {
  const state = useLoad(async () => {
    const news = await data(api.POST("/api/v1/news"));
    unseen.value = 0;
    return news;
  }, []);
  return (
    <>
      <PageHeader title="New for you" />
      <Loaded state={state}>{(news) => <Feed news={news} />}</Loaded>
    </>
  );
}
