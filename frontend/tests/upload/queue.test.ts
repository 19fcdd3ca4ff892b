// @vitest-environment happy-dom

import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import type { UploadChoice } from "../../src/app/extensions";
import { batch, upload } from "../../src/features/upload/queue";
import { ImportServer } from "./server";

let server: ImportServer;

beforeEach(async () => {
  server = new ImportServer();
  window.happyDOM.setURL(await server.listen());
  batch.value = null;
});

afterEach(async () => {
  server.release();
  await window.happyDOM.waitUntilComplete();
});

const files = (names: string[]) => names.map((name) => new File([name], name));
const photos = (amount: number) => Array.from({ length: amount }, (_, at) => `${100 + at}.jpg`);
const until = (condition: () => unknown) => vi.waitUntil(condition, { interval: 5, timeout: 20_000 });

async function settled() {
  await until(() => !batch.value.busy);
  return batch.value;
}

function uploaded(names: string[], choice?: UploadChoice) {
  upload(files(names), choice);
  return settled();
}

function choice() {
  const ids: string[] = [];
  return { ids, summary: "To an album", apply: async (tiles) => ids.push(...tiles.map(({ id }) => id)) };
}

describe("sending", () => {
  test.each([1, 2, 7, 60])("each of %i files arrives once, in one finished import", async (amount) => {
    const done = await uploaded(photos(amount));
    expect(server.received.toSorted()).toEqual(photos(amount));
    expect(server.opened).toHaveLength(1);
    expect(server.finished).toEqual([{ albums: false, cut_off: false }]);
    expect(done).toMatchObject({ total: amount, handled: amount, sentBytes: done.bytes, failures: [] });
  });

  test("small files go eight to a request, in three requests at a time", async () => {
    server.hold();
    upload(files(photos(60)));
    await until(() => server.bundles.length >= 3);
    expect(server.bundles.map((names) => names.length)).toEqual([8, 8, 8]);
    expect(batch.value.workers).toBe(3);
    server.release();
    await settled();
  });

  test("no photo goes before the sidecars have been taken in", async () => {
    server.hold((names) => names.includes("100.jpg.json"));
    upload(files([...photos(3), "100.jpg.json"]));
    await until(() => server.bundles.length);
    // A request of its own lets any that were sent before it arrive.
    await fetch("/api/v1/status");
    expect(server.bundles).toEqual([["100.jpg.json"]]);
    server.release();
    await settled();
    expect(server.received.toSorted()).toEqual([...photos(3), "100.jpg.json"].toSorted());
  });

  test("what systems leave in folders is not sent, and alone starts nothing", async () => {
    upload(files([".DS_Store", "Thumbs.db"]));
    expect(batch.value).toBeNull();
    expect(await uploaded(["._a.jpg", "a.jpg"])).toMatchObject({ name: "a.jpg", total: 1, failures: [] });
    expect(server.received).toEqual(["a.jpg"]);
  });

  test("files join an upload that is under way, but not one that has finished", async () => {
    upload(files(["a.jpg", "b.jpg"]));
    expect((await uploaded(["c.jpg"])).total).toBe(3);
    expect((await uploaded(["d.jpg"])).total).toBe(1);
    expect(server.opened).toEqual(["a.jpg and 1 other", "d.jpg"]);
  });

  test("Stop sends no more, and counts what the server had taken", async () => {
    server.hold();
    upload(files(photos(60)));
    await until(() => server.bundles.length === 3);
    batch.value.stop();
    server.release();
    expect(await settled()).toMatchObject({ handled: 24, unsent: 36, failures: [] });
    expect(server.received).toHaveLength(24);
    expect(server.finished).toEqual([{ albums: false, cut_off: true }]);
  });
});

describe("failures", () => {
  test("a file that is no photo is listed with the reason, and stays listed when more are added", async () => {
    await uploaded(["notes.txt", "a.jpg"]);
    const done = await uploaded(["b.jpg"]);
    expect(done.failures).toEqual([{ name: "notes.txt", message: "Not a photo", reported: true }]);
    expect(done.unsent).toBe(0);
  });

  test.each([
    [400, false],
    [413, false],
    [500, true],
  ])("a file refused with %i fails none of its bundle (worth another try: %s)", async (status, again) => {
    server.refusal = (names) => (names.includes("103.jpg") ? status : undefined);
    const done = await uploaded(photos(30));
    expect(server.received.toSorted()).toEqual(photos(30).toSpliced(3, 1));
    expect(done.failures).toMatchObject([{ name: "103.jpg", message: `Refused with ${status}` }]);
    expect(Boolean(done.failures[0].retry)).toBe(again);
    expect(done).toMatchObject({ handled: 30, sentBytes: done.bytes });
  });

  test("a server that restarts is waited for", async () => {
    const answers = [503];
    server.refusal = () => answers.pop();
    expect(await uploaded(["a.jpg"])).toMatchObject({ failures: [], serverAway: false });
    expect(server.bundles).toEqual([["a.jpg"], ["a.jpg"]]);
  });

  test("the end of the session stops the queue, and Retry sends every file once", async () => {
    server.refusal = () => 401;
    const done = await uploaded(photos(60));
    expect(server.bundles).toHaveLength(3);
    expect(done.unsent).toBe(60);

    server.refusal = () => undefined;
    done.retry();
    expect(await settled()).toMatchObject({ total: 60, handled: 60, failures: [] });
    expect(server.received.toSorted()).toEqual(photos(60));
    expect(server.finished.map(({ cut_off }) => cut_off)).toEqual([true, false]);
  });
});

describe("choices", () => {
  test("one made on the way reaches earlier and later photos, each once", async () => {
    server.hold((names) => names.includes("late.jpg"));
    const album = choice();
    upload(files(["early.jpg", "late.jpg"]));
    await until(() => batch.value.handled === 1);
    await batch.value.choose(album);
    expect(album.ids).toEqual(["early.jpg"]);
    upload(files(["early.jpg"]));
    server.release();
    await settled();
    expect(album.ids).toEqual(["early.jpg", "late.jpg"]);
  });

  test("one that came with some files reaches no others", async () => {
    const album = choice();
    upload(files(["before.jpg"]));
    upload(files(["chosen.jpg"]), album);
    await uploaded(["after.jpg"]);
    expect(album.ids).toEqual(["chosen.jpg"]);
  });

  test("one made afterwards reaches the photos of an archive", async () => {
    server.unpacked = ["a.jpg", "packed.jpg"];
    const album = choice();
    const done = await uploaded(["a.jpg", "holiday.zip"]);
    await done.choose(album);
    expect(server.received.toSorted()).toEqual(["a.jpg", "holiday.zip"]);
    expect(album.ids).toEqual(["a.jpg", "packed.jpg"]);
  });

  test("albums from folders can be asked for after the upload", async () => {
    await (await uploaded(["a.jpg"])).makeAlbums();
    expect(server.finished.map(({ albums }) => albums)).toEqual([false, true]);
  });
});
