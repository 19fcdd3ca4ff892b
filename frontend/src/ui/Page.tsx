import { CircleAlert, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Load } from "./useLoad";

type Children = { children?: ComponentChildren };

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Tessera`;
  }, [title]);
}

/** A page's heading and window title; children are its toolbar. */
export function PageHeader({ title, detail, children }: { title: string; detail?: string } & Children) {
  useTitle(title);
  return (
    <div class="page-header">
      <div>
        <h1>{title}</h1>
        {detail && <p class="muted small">{detail}</p>}
      </div>
      <div class="row">{children}</div>
    </div>
  );
}

/** Says why there is nothing here; children are the buttons for what to do next. */
export function EmptyState(props: { icon: LucideIcon; title: string; text?: string } & Children) {
  return (
    <div class="empty-state">
      <props.icon size={40} strokeWidth={1.5} />
      <h2>{props.title}</h2>
      {props.text && <p class="muted">{props.text}</p>}
      {props.children && <div class="row">{props.children}</div>}
    </div>
  );
}

export function Loading() {
  return (
    <div class="loading" role="status" aria-label="Loading">
      <span class="spinner" />
    </div>
  );
}

export function ErrorNotice({ message, retry }: { message: string; retry?: () => void }) {
  return (
    <div class="notice error" role="alert">
      <CircleAlert size={20} />
      <p class="grow">{message}</p>
      {retry && (
        <button type="button" class="chip" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

/** Shows the wait or the error of a `useLoad`, and then its data. */
export function Loaded<T>({ state, children }: { state: Load<T>; children: (data: T) => ComponentChildren }) {
  if (state.error) return <ErrorNotice message={state.error} retry={state.reload} />;
  return state.data === undefined ? <Loading /> : children(state.data);
}
