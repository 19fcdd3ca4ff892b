"""Albums that a search keeps up to date.

Matches become entries of the album, but entries that grant nothing until the photo's owner
approves them. So a match is shown only to those who could see the photo anyway.
"""

from collections import defaultdict
from contextvars import ContextVar
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from rest_framework.exceptions import APIException

from accounts.models import User
from albums.albums.access import album_for, locked_album
from albums.albums.contents import create_album, next_position
from albums.models import Album, AlbumPhoto, Photo
from albums.models.album import Role
from albums.visibility import ON_SHOW
from common.batches import batches
from indexing.pipeline import INDEX
from indexing.stored_rows import newest_row
from retrieval.saved.models import SavedSearch
from retrieval.saved.remains import Remains, remains_of
from retrieval.search.missing_notices import describe
from retrieval.search.query import QuerySerializer
from retrieval.search.references import Body, Reference, references
from retrieval.search.running import Search

MAX_SEARCHES = 200
PAGING_KEYS = ("limit", "cursor", "order")
# Edits, labels and shares leave no single trace to watch, so a search is also rerun by age.
FRESH_FOR = timedelta(minutes=5)
# A list of albums reruns only this many, the stalest first, so that it stays quick.
RERUN_AT_ONCE = 3

_searching = ContextVar("searching", default=False)
_ANSWERED = Q(granted_at__isnull=False) | Q(declined=True)
_NO_ENTRY = Q(pk=None)


class Matches(NamedTuple):
    photos: set[UUID]
    spared: Q
    """Entries that stay although they do not match. While a search lacks a part, or the index is
    behind, those are the approved and the declined: a later run could not bring the answer back."""


def save_search(user: User, search: Body, **text: str) -> Album:
    """`search` is a body that `QuerySerializer` accepts."""
    body = _to_keep(search)
    if user.albums.filter(automatic=True).count() >= MAX_SEARCHES:
        raise ValidationError(f"You have {MAX_SEARCHES} saved searches, which is the limit.")
    newest, matches = newest_row(), _matches(user, body)
    with transaction.atomic():
        album = create_album(user, automatic=True, order=Album.Order.NEWEST, **text)
        _store(SavedSearch(album=album, body=body, newest_row=newest), matches)
    return album


def edit_search(user: User, album_id: UUID, search: Body) -> None:
    """The album keeps its shares and what was added by hand, and follows the new search."""
    album, body = search_of(user, album_id).album, _to_keep(search)
    if Reference("album", "album", str(album.id)) in references(body):
        raise ValidationError("An album's search cannot look in that same album.")
    newest, matches = newest_row(), _matches(user, body)
    with transaction.atomic():
        album = locked_album(user, album_id, Role.OWNER)
        edited = SavedSearch(album=album, body=body, newest_row=newest, edited_at=timezone.now())
        _store(edited, matches)


def search_of(user: User, album_id: UUID) -> SavedSearch:
    """For the owner alone, since a search can name private photos, people and events."""
    return get_object_or_404(SavedSearch, album=album_for(user, album_id, Role.OWNER))


def update_albums(albums: list[Album], opened: bool, **_: Any) -> None:
    # A search may be within another such album, which is then taken as it stands.
    if _searching.get():
        return
    now, newest = timezone.now(), newest_row()
    by_owner = defaultdict(list)
    for search in SavedSearch.objects.filter(album__in=albums).select_related("album__owner"):
        by_owner[search.album.owner].append(search)
    left = {
        search: remains
        for owner, searches in by_owner.items()
        for search, remains in zip(searches, remains_of(owner, searches), strict=True)
    }
    changed = {search for search in left if search.ran != left[search].runnable}
    stale = {s for s in left if opened or s.newest_row != newest or s.ran_at < now - FRESH_FOR}
    due = sorted(changed | stale, key=lambda search: (search not in changed, search.ran_at))
    for search in due[:RERUN_AT_ONCE]:
        _note(search, ran=left[search].runnable, ran_at=now, newest_row=newest)
        _note(search, problem=_run(search.album, left[search]))
    for search, remains in left.items():
        _note(search, names=remains.remembered, state=_state_of(search, remains))


def describe_search(search: SavedSearch) -> dict[str, Any]:
    (remains,) = remains_of(search.album.owner, [search])
    said = describe(remains.things, remains.left)
    notes = [*said["notes"], *filter(None, [search.problem])]
    return said | {"state": _state_of(search, remains), "notes": notes}


def _state_of(search: SavedSearch, remains: Remains) -> str:
    if remains.runnable is None or search.problem:
        return SavedSearch.State.PAUSED
    return SavedSearch.State.RUNNING if remains.is_complete else SavedSearch.State.INCOMPLETE


def _to_keep(search: Body) -> Body:
    given = {key: value for key, value in search.items() if value is not None}
    body = {key: value for key, value in given.items() if key not in PAGING_KEYS}
    if body.get("hidden") or body.get("trashed"):
        raise ValidationError("Albums never show hidden photos or the trash.")
    return body


def _store(search: SavedSearch, matches: Matches) -> None:
    (remains,) = remains_of(search.album.owner, [search])
    search.names, search.state = remains.remembered, _state_of(search, remains)
    search.ran, search.ran_at = remains.runnable, timezone.now()
    search.save()
    _fill(search.album, matches)


def _note(search: SavedSearch, **fields: Any) -> None:
    """Writes only what has changed, so that reading albums seldom writes."""
    if new := {name: value for name, value in fields.items() if value != getattr(search, name)}:
        vars(search).update(new)
        SavedSearch.objects.filter(pk=search.pk).update(**new)


def _run(album: Album, remains: Remains) -> str:
    """Returns why it failed, if it did. Then, or while it is paused, the album stays as it is."""
    if remains.runnable is None:
        return ""
    try:
        matches = _matches(album.owner, remains.runnable)
    except APIException as refusal:
        return _first_sentence(refusal.detail)
    except (Http404, ValidationError):
        return "It could not be run just now."
    _fill(album, matches if remains.is_complete else matches._replace(spared=_ANSWERED))
    return ""


def _first_sentence(detail: Any) -> str:
    while not isinstance(detail, str):
        detail = next(iter(detail.values() if isinstance(detail, dict) else detail))
    return str(detail)


def _matches(user: User, body: Body) -> Matches:
    query = QuerySerializer(data=body)
    query.is_valid(raise_exception=True)
    token = _searching.set(True)
    try:
        search = Search(user, query.validated_data)
        photos = set(search.matching_ids())
    finally:
        _searching.reset(token)
    if not search.is_scored:
        return Matches(photos, _NO_ENTRY)
    is_behind = search.view.is_catching_up or INDEX.jobs().waiting().exists()
    return Matches(photos, _ANSWERED if is_behind else _ANSWERED & Q(photo__indexes=None))


def _fill(album: Album, matches: Matches) -> None:
    present = dict(album.entries.values_list("photo", "automatic"))
    new = matches.photos - present.keys() - set(album.removals.values_list("photo", flat=True))
    gone = {photo for photo, automatic in present.items() if automatic} - matches.photos
    if not new and not gone:
        return
    with transaction.atomic():
        if not Album.objects.select_for_update().filter(id=album.id):
            return
        leaving = album.entries.filter(automatic=True).exclude(matches.spared)
        for ids in batches(gone):
            # A photo that is hidden, trashed or a disabled user's keeps its entry, and so comes
            # back as it was.
            on_show = Photo.objects.filter(ON_SHOW, id__in=ids, owner__is_active=True)
            leaving.filter(photo__in=on_show).delete()
        position = next_position(album)
        for ids in batches(new):
            still_there = Photo.objects.filter(id__in=ids).values_list("id", flat=True)
            fields = {"album": album, "added_by": album.owner, "position": position}
            entries = [AlbumPhoto(photo_id=id, automatic=True, **fields) for id in still_there]
            AlbumPhoto.objects.bulk_create(entries, ignore_conflicts=True)
