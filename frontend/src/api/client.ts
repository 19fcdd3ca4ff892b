import createClient from "openapi-fetch";
import type { paths } from "./schema";

/** A refusal by the server, or (status 0) a request that never reached it. The message is for people. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** Fires "unauthorized" on every 401. */
export const apiEvents = new EventTarget();

/** Whom this tab shows. The server refuses its requests once another tab has signed someone else in. */
export const tab = { userId: "" };

/** What every request carries, also those that do not go through `api`. */
export function csrfHeaders(): Record<string, string> {
  const token = document.cookie.match(/(?:^|; )tessera_csrftoken=([^;]*)/)?.[1] ?? "";
  return { "X-CSRFToken": token, "Tessera-User": tab.userId };
}

export const api = createClient<paths>();

api.use({
  onRequest({ request }) {
    for (const [name, value] of Object.entries(csrfHeaders())) {
      if (!request.headers.has(name)) request.headers.set(name, value);
    }
  },
  async onResponse({ response }) {
    if (response.ok) return;
    if (response.status === 401) apiEvents.dispatchEvent(new Event("unauthorized"));
    // A proxy in front of the server answers in HTML.
    const body = await response.json().catch(() => null);
    const message = body?.detail ?? `The server answered with error ${response.status}. Try again.`;
    throw new ApiError(message, response.status);
  },
  onError: () => new ApiError("Tessera cannot be reached. Check the connection and try again.", 0),
});

/** The body of a reply: `await data(api.GET("/api/v1/status"))`. Failures throw an `ApiError`. */
export async function data<T>(request: Promise<{ data?: T }>): Promise<T> {
  return (await request).data as T;
}

/** Null for what the server does not have, or no longer shares. */
export function unlessGone<T>(reply: Promise<T>): Promise<T | null> {
  return reply.catch((error) => {
    if (error instanceof ApiError && error.status === 404) return null;
    throw error;
  });
}

/** Sends the ids of any number of photos, as many at a time as the server takes. */
export async function inBatches(
  photos: { id: string }[],
  send: (ids: string[]) => Promise<unknown>,
  size = 5000,
) {
  for (let start = 0; start < photos.length; start += size) {
    await send(photos.slice(start, start + size).map(({ id }) => id));
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs one request for each item, a few at a time, and returns the errors of those that failed. */
export async function forEachLimited<T>(items: T[], send: (item: T) => Promise<unknown>) {
  const errors = new Map<T, unknown>();
  const queue = items.values();
  const work = async () => {
    for (const item of queue) await send(item).catch((error) => errors.set(item, error));
  };
  await Promise.all([work(), work(), work(), work()]);
  return errors;
}
