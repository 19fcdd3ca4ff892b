/** Waiting for a server that restarts behind its proxy. */

import { ApiError } from "../../api/client";

export type Patience = { signal: AbortSignal; onAway: (away: boolean) => void };

export const SERVER_AWAY = [502, 503, 504];
/** Ten minutes in all. */
export const RETRY_MS = [0, 1000, 2000, ...Array<number>(120).fill(5000)];

export async function patiently<T>(request: () => Promise<T>, { signal, onAway }: Patience): Promise<T> {
  for (const pause of RETRY_MS) {
    try {
      const answer = await request();
      onAway(false);
      return answer;
    } catch (error) {
      if (!(error instanceof ApiError && SERVER_AWAY.includes(error.status))) throw error;
    }
    onAway(true);
    await new Promise((resume) => setTimeout(resume, pause));
    signal.throwIfAborted();
  }
  return request();
}
