import { Send, ThumbsUp, Trash2, User } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, data } from "../../api/client";
import type { Tile } from "../../api/types";
import { user } from "../../app/session";
import { InfoRow } from "../../photos/viewer/InfoRow";
import { confirmAction } from "../../ui/Dialog";
import { formatInstant } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { Loaded } from "../../ui/Page";
import { attempt } from "../../ui/toast";
import { useLoad } from "../../ui/useLoad";
import { relatives } from "./household";
import "./family.css";

/** For someone with no relatives, the information panel shows it only if anyone has reacted. */
export function Reactions({ photo, inPanel }: { photo: Tile; inPanel?: boolean }) {
  const params = { path: { id: photo.id } };
  const state = useLoad(() => data(api.GET("/api/v1/photos/{id}/comments", { params })), [photo.id]);
  const [text, setText] = useState("");
  const [sending, setSending] = useState(false);
  const write = (request: Promise<unknown>) => attempt(() => request.then(state.reload));

  const post = async (event: Event) => {
    event.preventDefault();
    if (sending || !text.trim()) return;
    setSending(true);
    const outcome = await write(api.POST("/api/v1/photos/{id}/comments", { params, body: { text } }));
    if (outcome !== false) setText("");
    setSending(false);
  };
  const remove = async (comment_id: string) => {
    if (!(await confirmAction("Delete this comment?", "This cannot be undone.", "Delete"))) return;
    await write(api.DELETE("/api/v1/comments/{comment_id}", { params: { path: { comment_id } } }));
  };

  if (inPanel && !relatives.value.length && !state.data?.comments.length && !state.data?.likes.length)
    return null;
  return (
    <Loaded state={state}>
      {({ owner, also_with, likes, comments }) => {
        const liked = likes.some(({ id }) => id === user.value?.id);
        const toggle = () =>
          write(
            liked
              ? api.DELETE("/api/v1/photos/{id}/like", { params })
              : api.PUT("/api/v1/photos/{id}/like", { params }),
          );
        return (
          <section class="reactions" aria-label="Comments and likes">
            {!photo.mine && !inPanel && <InfoRow icon={User} title={`Shared by ${owner.username}`} />}
            <div class="row">
              <button type="button" class="chip" aria-pressed={liked} onClick={toggle}>
                <ThumbsUp size={16} /> Like
              </button>
              <p class="grow muted small">
                {likes.length > 0 && `Liked by ${likes.map(({ username }) => username).join(", ")}`}
              </p>
            </div>
            {comments.map((comment) => (
              <div key={comment.id} class="comment">
                <div class="grow">
                  <p class="small">
                    <strong>{comment.author.username}</strong>{" "}
                    <span class="muted">{formatInstant(comment.at)}</span>
                  </p>
                  <p class="comment-text">{comment.text}</p>
                </div>
                {comment.removable && (
                  <IconButton icon={Trash2} label="Delete comment" onClick={() => remove(comment.id)} />
                )}
              </div>
            ))}
            <form class="row" onSubmit={post} aria-busy={sending}>
              <input
                class="grow"
                aria-label="Comment"
                placeholder="Say something"
                maxLength={5000}
                value={text}
                onInput={(event) => setText(event.currentTarget.value)}
              />
              <IconButton icon={Send} label="Send comment" type="submit" />
            </form>
            {also_with.length > 0 && (
              <p class="muted small">
                Comments and likes also go on the copy that {new Intl.ListFormat("en").format(also_with)}{" "}
                {also_with.length > 1 ? "share" : "shares"}.
              </p>
            )}
          </section>
        );
      }}
    </Loaded>
  );
}
