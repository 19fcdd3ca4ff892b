import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../api/client";

export type Load<T> = { data?: T; error?: string; loading: boolean; reload: () => void };

/** Loads when `deps` change. The last data stays while the next loads, and late replies are dropped. */
export function useLoad<T>(load: () => Promise<T>, deps: unknown[]): Load<T> {
  const [state, setState] = useState<Omit<Load<T>, "reload">>({ loading: true });
  const [round, setRound] = useState(0);
  useEffect(() => {
    let wanted = true;
    setState(({ data }) => ({ data, loading: true }));
    load().then(
      (data) => wanted && setState({ data, loading: false }),
      (error) => wanted && setState({ error: messageOf(error), loading: false }),
    );
    return () => {
      wanted = false;
    };
  }, [...deps, round]);
  return { ...state, reload: () => setRound((count) => count + 1) };
}

/** Loads again `pauseMs` after each reply, for as long as `wanted` holds. A hidden tab waits. */
export function useReloadWhile(
  wanted: boolean,
  { reload, loading, data, error }: Load<unknown>,
  pauseMs = 1500,
): void {
  useEffect(() => {
    if (!wanted || loading) return;
    const timer = setInterval(() => document.hidden || reload(), pauseMs);
    return () => clearInterval(timer);
  }, [wanted, loading, data, error]);
}
