import { EllipsisVertical, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import { clamp } from "./format";
import { attempt } from "./toast";

export type MenuItem = {
  label: string;
  icon: LucideIcon;
  href?: string;
  run?: () => unknown;
  badge?: () => number;
};

export function Badge({ count }: { count?: number }) {
  return count ? <span class="badge">{count.toLocaleString()}</span> : null;
}

type Props = {
  label: string;
  items: MenuItem[];
  /** What the button shows; three dots by default. */
  trigger?: ComponentChildren;
  class?: string;
  heading?: string;
};

export function Menu({ label, items, trigger, heading, class: className = "icon-button" }: Props) {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);

  const open = (event: MouseEvent) => {
    const panel = menu.current;
    if (!panel || panel.matches(":popover-open")) return;
    event.preventDefault();
    panel.showPopover();
    const button = (event.currentTarget as Element).getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = panel;
    const top = button.bottom + height < innerHeight ? button.bottom + 4 : button.top - height - 4;
    panel.style.top = `${Math.max(top, 8)}px`;
    panel.style.left = `${clamp(button.right - width, 8, innerWidth - width - 8)}px`;
    panel.querySelector<HTMLElement>("a, button")?.focus();
  };

  const moveFocus = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const entries = [...(menu.current?.querySelectorAll<HTMLElement>("a, button") ?? [])];
    entries.at((entries.indexOf(event.target as HTMLElement) + step) % entries.length)?.focus();
  };

  return (
    <>
      <button type="button" class={className} aria-label={label} popovertarget={id} onClick={open}>
        {trigger ?? <EllipsisVertical size={20} />}
      </button>
      <div ref={menu} id={id} class="menu" popover="auto">
        {heading && <p>{heading}</p>}
        {items.map((item) => {
          const Entry = item.href ? "a" : "button";
          const choose = () => {
            menu.current?.hidePopover();
            if (item.run) void attempt(item.run);
          };
          return (
            <Entry
              key={item.label}
              class="choice"
              href={item.href}
              type={item.href ? undefined : "button"}
              onClick={choose}
              onKeyDown={moveFocus}
            >
              <item.icon size={18} />
              {item.label}
              <Badge count={item.badge?.()} />
            </Entry>
          );
        })}
      </div>
    </>
  );
}
