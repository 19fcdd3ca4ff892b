import {
  BookImage,
  FileImage,
  ImageUp,
  type LucideIcon,
  MapPin,
  PartyPopper,
  Quote,
  Search,
  Tag,
  User,
} from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, data } from "../../api/client";
import type { components } from "../../api/schema";
import type { Query } from "../../api/types";
import { navigate } from "../../app/address";
import { IconButton } from "../../ui/IconButton";
import { useShortcuts } from "../../ui/useListener";
import { searchByPicture } from "../examples/picture";
import { openQuery, searchAddress } from "../search/query";
import { pickFiles } from "../upload/files";

type Suggestion = components["schemas"]["SearchSuggestion"];

const PAUSE_MS = 120;
const KINDS: Record<Suggestion["kind"], [LucideIcon, string]> = {
  event: [PartyPopper, "Event"],
  person: [User, "Person"],
  place: [MapPin, "Place"],
  album: [BookImage, "Album"],
  keyword: [Tag, "Keyword"],
  caption: [Quote, "Caption"],
  filename: [FileImage, "File"],
};

function withSuggestion(query: Query, { kind, text, id }: Suggestion): Query {
  const rest = { ...query, text: undefined };
  if (kind === "place") return { ...rest, place: text };
  if (!id) return { ...rest, text };
  if (kind === "person") return { ...rest, people: [...new Set([...(query.people ?? []), id])] };
  return { ...rest, [kind]: id };
}

function useSuggestions(text: string): Suggestion[] {
  const [found, setFound] = useState<Suggestion[]>([]);
  useEffect(() => {
    if (!text.trim()) return setFound([]);
    let wanted = true;
    const timer = setTimeout(async () => {
      // The search itself reports a lost connection.
      const request = api.GET("/api/v1/search/suggestions", { params: { query: { text } } });
      const reply = await data(request).catch(() => []);
      if (wanted) setFound(reply);
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [text]);
  return found;
}

/** On the search page, what is typed joins the rest of the search. */
export function SearchBox() {
  useLocation();
  const searched = String(openQuery().text ?? "");
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string | undefined>(undefined);
  const [open, setOpen] = useState(false);
  const [active, setActive] = useState(-1);
  const suggestions = useSuggestions(typed ?? "");
  const shown = open ? suggestions : [];
  useLayoutEffect(() => setTyped(undefined), [searched, location.pathname]);
  useShortcuts((event) => {
    if (event.key !== "/") return;
    event.preventDefault();
    input.current?.select();
    input.current?.focus();
  });

  const go = (suggestion?: Suggestion) => {
    const text = (typed ?? searched).trim() || undefined;
    const query = { ...openQuery(), min_score: undefined };
    navigate(searchAddress(suggestion ? withSuggestion(query, suggestion) : { ...query, text }));
    setTyped(undefined);
    setActive(-1);
    // A phone's keyboard would cover the results.
    if (matchMedia("(pointer: coarse)").matches) input.current?.blur();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setActive(((active + 1 + step + shown.length + 1) % (shown.length + 1)) - 1);
    else if (event.key === "Escape" && shown.length) setOpen(false);
    else return;
    event.preventDefault();
  };

  return (
    <search class="search-box">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          go(shown[active]);
        }}
      >
        <Search size={18} />
        <input
          ref={input}
          type="search"
          role="combobox"
          aria-label="Search your photos"
          placeholder="Search your photos"
          autocomplete="off"
          enterKeyHint="search"
          maxLength={2000}
          aria-autocomplete="list"
          aria-controls="suggestions"
          aria-expanded={shown.length > 0}
          aria-activedescendant={shown[active] && `suggestion-${active}`}
          value={typed ?? searched}
          onFocus={() => void api.POST("/api/v1/search/warm-up").catch(() => {})}
          onBlur={() => setOpen(false)}
          onKeyDown={onKeyDown}
          onInput={(event) => {
            setTyped(event.currentTarget.value);
            setActive(-1);
            setOpen(true);
          }}
        />
        <IconButton icon={ImageUp} label="Search by a picture" onClick={() => pickFiles(searchByPicture)} />
      </form>
      <div id="suggestions" role="listbox" aria-label="Suggestions" hidden={!shown.length}>
        {shown.map((suggestion, index) => {
          const [Icon, kind] = KINDS[suggestion.kind];
          return (
            <button
              key={index}
              id={`suggestion-${index}`}
              type="button"
              role="option"
              class="choice"
              tabIndex={-1}
              aria-selected={index === active}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => go(suggestion)}
            >
              <Icon size={18} />
              <span class="grow">{suggestion.text}</span>
              <span class="muted small">{kind}</span>
            </button>
          );
        })}
      </div>
    </search>
  );
}
