import { Download, ImagePlus, Images, Presentation } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { useRoute } from "preact-iso";
import { ApiError, api, data, forEachLimited, messageOf } from "../../api/client";
import type { components } from "../../api/schema";
import { CardPage } from "../../app/CardPage";
import { ResultGrid } from "../../photos/ResultGrid";
import { type FetchPage, useResults } from "../../photos/results";
import { Field, Form } from "../../ui/Form";
import { count } from "../../ui/format";
import { EmptyState, ErrorNotice, Loaded, PageHeader } from "../../ui/Page";
import { attempt } from "../../ui/toast";
import { useLoad } from "../../ui/useLoad";
import { playSlideshow } from "../slideshow";
import "./links.css";

function useSending(token: string) {
  const [state, setState] = useState({ message: "", problems: [] as string[] });
  const send = async (files: File[]) => {
    let done = 0;
    const report = () => setState({ message: `Sending: ${done} of ${files.length} done…`, problems: [] });
    report();
    const errors = await forEachLimited(files, async (file) => {
      const form = new FormData();
      form.set("file", file);
      await api.POST("/api/v1/shared/{token}/photos", { params: { path: { token } }, body: form as never });
      done += 1;
      report();
    });
    setState({
      message: done ? `Thank you. ${count(done, "photo")} sent, to appear here once approved.` : "",
      problems: [...errors].map(([file, error]) => `${file.name}: ${messageOf(error)}`),
    });
  };
  return { ...state, send };
}

function SharedAlbum({ token, album }: { token: string; album: components["schemas"]["SharedAlbum"] }) {
  const base = `/api/v1/shared/${token}`;
  const pages: FetchPage = ({ cursor, limit }) =>
    data(
      api.GET("/api/v1/shared/{token}/photos", {
        params: { path: { token }, query: { cursor: Number(cursor), limit } },
      }),
    );
  const results = useResults({}, pages);
  const sending = useSending(token);
  const picker = useRef<HTMLInputElement>(null);
  return (
    <main class="guest-page">
      <PageHeader title={album.name} detail={count(album.count, "photo")} />
      {album.description && <p class="guest-description">{album.description}</p>}
      <div class="guest-buttons">
        {album.count > 0 && (
          <button
            type="button"
            class="button"
            onClick={() => attempt(() => playSlideshow(pages, `${base}/photos`))}
          >
            <Presentation size={20} /> Slideshow
          </button>
        )}
        {album.download && album.count > 0 && (
          <a class="button" href={`${base}/zip`} download>
            <Download size={20} /> Download all
          </a>
        )}
        {album.upload && (
          <button type="button" class="button primary" onClick={() => picker.current?.click()}>
            <ImagePlus size={20} /> Add your photos
          </button>
        )}
      </div>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget: input }) => {
          void sending.send([...(input.files ?? [])]);
          input.value = "";
        }}
      />
      <div role="status">{sending.message && <p class="notice">{sending.message}</p>}</div>
      {sending.problems.map((problem) => (
        <ErrorNotice key={problem} message={problem} />
      ))}
      <ResultGrid
        results={results}
        scope={{ base: `${base}/photos`, guest: { download: album.download } }}
        empty={<EmptyState icon={Images} title="There are no photos here yet" />}
      />
    </main>
  );
}

export default function GuestPage() {
  const { token = "" } = useRoute().params;
  const params = { path: { token } };
  const state = useLoad(
    () =>
      data(api.GET("/api/v1/shared/{token}", { params })).catch((error) => {
        if (error instanceof ApiError && error.status === 403) return "locked" as const;
        if (error instanceof ApiError && error.status === 404) return "gone" as const;
        throw error;
      }),
    [token],
  );
  const unlock = (body: { password: string }) =>
    api.POST("/api/v1/shared/{token}/unlock", { params, body }).then(state.reload);
  return (
    <Loaded state={state}>
      {(album) =>
        album === "gone" ? (
          <CardPage title="This link does not work any more">
            <p>Ask whoever sent it to you for a new one.</p>
          </CardPage>
        ) : album === "locked" ? (
          <CardPage title="These photos have a password">
            <Form submit="See the photos" onSubmit={unlock}>
              <Field
                label="Password"
                name="password"
                autocomplete="off"
                autocapitalize="none"
                required
                autofocus
              />
            </Form>
          </CardPage>
        ) : (
          <SharedAlbum token={token} album={album} />
        )
      }
    </Loaded>
  );
}
