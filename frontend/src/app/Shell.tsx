import { Ellipsis } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import type { User } from "../api/types";
import { Badge, Menu } from "../ui/Menu";
import { attempt } from "../ui/toast";
import { extensions, type NavItem } from "./extensions";
import logo from "./logo.svg";
import { Slots } from "./Slots";
import { watchStatus } from "./status";
import "./shell.css";

const BOTTOM_BAR_ITEMS = 4;

function isAt(path: string, { href }: NavItem): boolean {
  return path === href || path.startsWith(`${href}/`);
}

function NavLink({ item }: { item: NavItem }) {
  const { path } = useLocation();
  const { href, run } = item;
  const content = (
    <>
      <item.icon size={20} />
      <span>{item.label}</span>
      <Badge count={item.badge?.()} />
    </>
  );
  if (run) {
    return (
      <button type="button" class="nav-link" onClick={() => attempt(run)}>
        {content}
      </button>
    );
  }
  return (
    <a class="nav-link" href={href} aria-current={isAt(path, item) ? "page" : undefined}>
      {content}
    </a>
  );
}

export function Shell({ user, children }: { user: User; children: ComponentChildren }) {
  const { path } = useLocation();
  useEffect(() => void watchStatus(), []);
  const section = (name: NavItem["section"]) =>
    extensions("nav").filter((item) => item.section === name && (item.when?.(user) ?? true));
  const links = (items: NavItem[]) => items.map((item) => <NavLink key={item.label} item={item} />);
  const main = section("main");
  const library = section("library");
  const more = [...main.slice(BOTTOM_BAR_ITEMS), ...library];

  return (
    <>
      <a class="button primary skip-link" href="#content">
        Skip to the content
      </a>
      <header class="app-header">
        <a class="brand" href="/" aria-label="Tessera">
          <img src={logo} alt="" width={28} height={28} />
          <span class="wide-only">Tessera</span>
        </a>
        <div class="header-slot">
          <Slots of={extensions("header")} props={{}} />
        </div>
        <Slots of={extensions("headerActions")} props={{}} />
        <Menu
          label="Account"
          trigger={<span class="avatar">{[...user.username][0]?.toUpperCase()}</span>}
          heading={user.username}
          items={section("account")}
        />
      </header>
      <nav class="sidebar" aria-label="Main">
        {links(main)}
        {library.length > 0 && <p class="sidebar-heading">Library</p>}
        {links(library)}
      </nav>
      <main id="content" class="content" tabIndex={-1}>
        <Slots of={extensions("banners")} props={{}} />
        {children}
      </main>
      <nav class="bottom-bar" aria-label="Main">
        {links(main.slice(0, BOTTOM_BAR_ITEMS))}
        {more.length > 0 && (
          <Menu
            label="More"
            class={more.some((item) => isAt(path, item)) ? "nav-link current" : "nav-link"}
            items={more}
            trigger={
              <>
                <Ellipsis size={20} />
                <span>More</span>
                <Badge count={more.reduce((sum, item) => sum + (item.badge?.() ?? 0), 0)} />
              </>
            }
          />
        )}
      </nav>
      <Slots of={extensions("overlays")} props={{}} />
    </>
  );
}
