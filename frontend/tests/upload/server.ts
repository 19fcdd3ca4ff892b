/** A stand-in for the import routes, on a free port. It notes what arrives, and can be made to refuse. */

import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

type Reply = { status?: number; headers?: Record<string, string>; body?: unknown };

const UPLOAD = "/api/v1/uploads/upload";

export class ImportServer {
  /** The names of the files that were taken in, in that order. */
  readonly received: string[] = [];
  readonly bundles: string[][] = [];
  readonly opened: string[] = [];
  readonly finished: { albums: boolean; cut_off: boolean }[] = [];
  /** The status with which a bundle is refused, if it is. */
  refusal: (names: string[]) => number | undefined = () => undefined;
  /** The photos that archives hold. */
  unpacked: string[] = [];
  private isHeld: (names: string[]) => boolean = () => false;
  private readonly held: (() => void)[] = [];
  private resumable = { name: "", offset: 0 };
  private readonly http = createServer(async (request, response) => {
    const { status = 200, headers, body } = await this.answer(request, await text(request));
    response.writeHead(status, { "Content-Type": "application/json", ...headers });
    response.end(JSON.stringify(body));
  });

  /** Resolves with the address. It listens until the tests end, as the app never stops asking for the status. */
  async listen(): Promise<string> {
    await once(this.http.listen(0, "127.0.0.1").unref(), "listening");
    return `http://127.0.0.1:${(this.http.address() as AddressInfo).port}`;
  }

  /** Keeps bundles waiting for their answer until `release`. */
  hold(isHeld: (names: string[]) => boolean = () => true): void {
    this.isHeld = isHeld;
  }

  release(): void {
    this.isHeld = () => false;
    for (const resume of this.held.splice(0)) resume();
  }

  private async answer({ method, url, headers }: IncomingMessage, body: string): Promise<Reply> {
    const report = { body: { id: "import", state: this.finished.length ? "done" : "open" } };
    switch (`${method} ${url}`) {
      case "GET /api/v1/status":
        return { body: { photos: this.received.length, waiting: 0, model: { state: "ready" } } };
      case "POST /api/v1/imports":
        this.opened.push(JSON.parse(body).name);
        return report;
      case "GET /api/v1/imports/import":
        return report;
      case "POST /api/v1/imports/import/bundles":
        return this.takeBundle([...body.matchAll(/name="path"\r\n\r\n(.*)/g)].map((field) => field[1]));
      case "POST /api/v1/imports/import/finish":
        this.finished.push(JSON.parse(body));
        return report;
      case "GET /api/v1/imports/import/photos":
        return { body: this.unpacked.map((id) => ({ id })) };
      case "GET /api/v1/uploads":
        return { body: [] };
      case "POST /api/v1/uploads":
        this.resumable = {
          name: atob(/filename ([^,]*)/.exec(`${headers["upload-metadata"]}`)[1]),
          offset: 0,
        };
        return { status: 201, headers: { Location: UPLOAD } };
      case `PATCH ${UPLOAD}`:
        this.resumable.offset += body.length;
        return { status: 204, headers: { "Upload-Offset": `${this.resumable.offset}` } };
      case `GET ${UPLOAD}`:
        return { body: this.take(this.resumable.name) };
      default:
        return { status: 404 };
    }
  }

  private async takeBundle(names: string[]): Promise<Reply> {
    this.bundles.push(names);
    if (this.isHeld(names)) await new Promise<void>((resume) => this.held.push(resume));
    const status = this.refusal(names);
    if (status) return { status, body: { detail: `Refused with ${status}` } };
    return { body: names.map((name) => this.take(name)) };
  }

  /** A photo's id is its file's name. */
  private take(name: string) {
    this.received.push(name);
    if (name.endsWith(".jpg")) return { state: "added", photo: { id: name } };
    if (name.endsWith(".zip")) return { state: "archive" };
    if (name.endsWith(".json")) return { state: "sidecar" };
    return { state: "failed", reason: "Not a photo" };
  }
}
