import { ChevronsUpDown } from "lucide-preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { clamp, formatMonth } from "../../ui/format";
import { useListener } from "../../ui/useListener";
import { type Section, sectionAt } from "./sections";

const YEAR_SPACING = 22;
const LINGER_MS = 1500;
/** A month scrolled to lands this far down, clear of the header. */
const CLEARANCE = 72;

type Props = { sections: Section[]; height: number; scrolled: () => number };

export function Scrubber({ sections, height, scrolled }: Props) {
  const [offset, setOffset] = useState(0);
  const [hover, setHover] = useState<number>();
  const [moving, setMoving] = useState(false);
  const timer = useRef(0);
  useListener("scroll", () => {
    setOffset(scrolled() + CLEARANCE);
    setMoving(true);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setMoving(false), LINGER_MS);
  });

  const years = useMemo(() => {
    let free = 0;
    return sections.flatMap((section, index) => {
      const year = section.month.slice(0, 4);
      const at = section.top / height;
      if (sections[index - 1]?.month.startsWith(year) || at < free) return [];
      free = at + YEAR_SPACING / innerHeight;
      return (
        <span key={year} class="scrubber-year" style={{ top: `${at * 100}%` }}>
          {year}
        </span>
      );
    });
  }, [sections, height]);

  const goTo = (target: number) => scrollBy(0, target - scrolled() - CLEARANCE);
  const current = sectionAt(sections, offset + 2) as Section;
  const index = sections.indexOf(current);
  const pointed = hover === undefined ? current : (sectionAt(sections, hover) as Section);

  const onPointer = (event: PointerEvent) => {
    const track = event.currentTarget as HTMLElement;
    const { top, height: length } = track.getBoundingClientRect();
    const target = clamp((event.clientY - top) / length, 0, 1) * height;
    if (event.type === "pointerdown") track.setPointerCapture(event.pointerId);
    if (track.hasPointerCapture(event.pointerId)) goTo(target);
    setHover(target);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 12, PageUp: -12, End: Infinity, Home: -Infinity }[
      event.key
    ];
    if (!step) return;
    event.preventDefault();
    goTo(sections[clamp(index + step, 0, sections.length - 1)]?.top ?? 0);
  };

  const place = (at: number) => ({ top: `${clamp(at / height, 0, 1) * 100}%` });
  return (
    <div
      class={`scrubber ${moving ? "moving" : ""} ${hover === undefined ? "" : "pointed"}`}
      role="slider"
      tabIndex={0}
      aria-label="Jump to a date"
      aria-orientation="vertical"
      aria-valuemin={0}
      aria-valuemax={sections.length - 1}
      aria-valuenow={sections.length - 1 - index}
      aria-valuetext={formatMonth(current.month)}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onPointerLeave={() => setHover(undefined)}
      onKeyDown={onKeyDown}
    >
      {years}
      <span class="scrubber-thumb" style={place(offset)}>
        <ChevronsUpDown size={18} />
      </span>
      <span class="scrubber-date" style={place(hover ?? offset)}>
        {formatMonth(pointed.month)}
      </span>
    </div>
  );
}
