import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useListener } from "../ui/useListener";

/** Scrolling renders again only after this many pixels. */
const STEP = 200;
const OVERSCAN = 800;

/** The width of an element, and the part of it (`from`, `to`) that is on screen or close to it. */
export function useViewport() {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [, setStep] = useState(0);
  /** How far the element's top edge has scrolled past the window's. */
  const scrolled = () => -(ref.current?.getBoundingClientRect().top ?? 0);
  const measure = () => setStep(Math.round(scrolled() / STEP));

  useListener("scroll", measure);
  useLayoutEffect(measure);
  useLayoutEffect(() => {
    const element = ref.current as HTMLElement;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    setWidth(element.clientWidth);
    return () => observer.disconnect();
  }, []);

  /** Brings a photo that lies at `offset` into view, and gives it the focus. */
  const reveal = (id: string, offset: number) => {
    const distance = offset - scrolled();
    if (distance < 0 || distance > innerHeight - 100) scrollBy(0, distance - innerHeight / 3);
    measure();
    requestAnimationFrame(() =>
      ref.current?.querySelector<HTMLElement>(`[data-id="${id}"] a`)?.focus({ preventScroll: true }),
    );
  };

  const top = scrolled();
  return { ref, width, top, from: top - OVERSCAN, to: top + innerHeight + OVERSCAN, scrolled, reveal };
}
