"""Completions for the search box, drawn only from what the user may see."""

from collections.abc import Iterable
from typing import Any

from accounts.models import User
from albums.models import Keyword, PersonTag
from albums.visibility import circle_of, visible_albums
from common.text import fold
from retrieval.events.tree import EventTree
from retrieval.memory import text_encoder
from retrieval.memory.caption_index import may_complete, writings
from retrieval.memory.viewpoint import Viewpoint
from retrieval.scoring.word_lists import begins_a_word, words_of

KINDS = ("event", "person", "place", "album", "keyword", "caption", "filename")
_EACH_KIND = 3
_IN_ALL = 10
# Names are gathered from this many of the newest photos in which the typed text occurs.
_PHOTOS_READ = 1000
_FEW_PHOTOS = 2000
_LONGEST = 100

Named = Iterable[tuple[str, Any]]


def suggest(user: User, typed: str) -> list[dict[str, Any]]:
    """Events, people and albums come with their id; the rest are searched as text or place."""
    if not (words := words_of(typed)):
        return []
    every_copy = circle_of(user).every_copy()
    longest = max(words, key=len)
    # A common word is soon found among the newest photos. A rare one would take a full scan.
    if (few := may_complete(longest, _FEW_PHOTOS)) is None:
        photos = every_copy.filter(search_text__contains=longest)
    else:
        photos = every_copy.filter(id__in=few)
    columns = ("id", "filename", "caption", "city", "region", "country")
    found = list(photos.order_by("-timeline_at").values(*columns)[:_PHOTOS_READ])
    ids = [photo["id"] for photo in found]

    def unnamed(names: Iterable[str]) -> Named:
        return ((name, None) for name in dict.fromkeys(names))

    sources: dict[str, Named] = {
        "event": ((event.name, event.id) for event in EventTree(user)),
        "person": PersonTag.objects.filter(photo__in=ids)
        .values_list("person__name", "person")
        .distinct(),
        "place": unnamed(photo[part] for photo in found for part in columns[3:]),
        "album": visible_albums(user).values_list("name", "id"),
        "keyword": unnamed(Keyword.objects.filter(photo__in=ids).values_list("name", flat=True)),
        "caption": unnamed(photo["caption"] for photo in found),
        "filename": unnamed(photo["filename"] for photo in found),
    }
    suggestions = [
        {"kind": kind, "text": name, "id": named_id}
        for kind, named in sources.items()
        for name, named_id in _completions(typed, named)
    ]
    return suggestions[:_IN_ALL]


def warm_up(user: User) -> None:
    """Do ahead of time what would slow down the user's first search by words."""
    writings()
    if not text_encoder.why_no_words():
        text_encoder.tower()
        Viewpoint(user).library  # noqa: B018


def _completions(typed: str, named: Named) -> list[tuple[str, Any]]:
    fitting: dict[str, tuple[str, Any]] = {}
    for name, named_id in named:
        if len(name) <= _LONGEST and begins_a_word(typed, name):
            fitting.setdefault(fold(name), (name, named_id))
    return sorted(fitting.values(), key=lambda entry: len(entry[0]))[:_EACH_KIND]
