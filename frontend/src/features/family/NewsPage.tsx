import { Bell, Inbox, Lock } from "lucide-preact";
import { api, data } from "../../api/client";
import type { components } from "../../api/schema";
import { ResultGrid } from "../../photos/ResultGrid";
import { useResults } from "../../photos/results";
import { mediaUrl } from "../../photos/scope";
import { openPhoto } from "../../photos/viewer/address";
import { count, formatInstant } from "../../ui/format";
import { EmptyState, Loaded, PageHeader } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { GUEST_PHOTOS } from "./guestPhotos";
import { unseen } from "./household";
import "./family.css";

type News = components["schemas"]["News"];

const LEAST_REACTIONS = 3;

function FromGuests({ news: { uploads, unapproved } }: { news: News }) {
  return (
    <>
      {uploads.map((upload) => (
        <div key={upload.album} class="notice">
          <Inbox size={18} />
          <p class="grow news-text">
            Guests sent {count(upload.waiting, "photo")} to <strong>{upload.name}</strong>.
          </p>
          {upload.new > 0 && <span class="badge">New</span>}
          <a class="chip" href={`/albums/${upload.album}/approvals`}>
            Review
          </a>
        </div>
      ))}
      {unapproved > 0 && (
        <div class="notice">
          <Lock size={18} />
          <p class="grow">Only you see {count(unapproved, "photo")} from guests.</p>
          <a class="chip" href={GUEST_PHOTOS}>
            Show
          </a>
        </div>
      )}
    </>
  );
}

function Feed({ news }: { news: News }) {
  const since = (news.photos && news.seen_at) || undefined;
  const results = useResults({}, ({ cursor, limit }) =>
    data(api.GET("/api/v1/news/photos", { params: { query: { since, cursor: Number(cursor), limit } } })),
  );
  const reactions = news.reactions.filter((reaction, place) => reaction.new || place < LEAST_REACTIONS);
  return (
    <>
      <FromGuests news={news} />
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
          !reactions.length &&
          !news.uploads.length && (
            <EmptyState
              icon={Bell}
              title="Nothing new"
              text="Photos, comments and likes from your family, and photos from guests, appear here."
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
