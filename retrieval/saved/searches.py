"""Albums that a search keeps up to date.

Matches become entries of the album, but entries that grant nothing until the photo's owner
approves them. So a match is shown only to those who could see the photo anyway.
"""

from contextlib import suppress
from contextvars import ContextVar
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, Q
from django.http import Http404
from django.utils import timezone
from rest_framework.exceptions import APIException

from accounts.models import User
from albums.models import Album, AlbumPhoto, Photo
from albums.sharing.albums import batches, create_album, next_position
from albums.visibility import ON_SHOW
from indexing.models import SemanticIndex
from retrieval.query import QuerySerializer
from retrieval.saved.models import SavedSearch
from retrieval.search import matching_ids

MAX_SEARCHES = 200
PAGING_KEYS = ("limit", "cursor", "order")
# Edits, labels and shares leave no single trace to watch, so a search is also rerun by age.
FRESH_FOR = timedelta(minutes=5)
# A list of albums reruns only this many, the stalest first, so that it stays quick.
RERUN_AT_ONCE = 3

_searching = ContextVar("searching", default=False)


def save_search(user: User, search: dict[str, Any], **text: str) -> Album:
    """`search` is a body that `QuerySerializer` accepts."""
    given = {key: value for key, value in search.items() if value is not None}
    body = {key: value for key, value in given.items() if key not in PAGING_KEYS}
    if body.get("hidden") or body.get("trashed"):
        raise ValidationError("Albums never show hidden photos or the trash.")
    if user.albums.filter(automatic=True).count() >= MAX_SEARCHES:
        raise ValidationError(f"You have {MAX_SEARCHES} saved searches, which is the limit.")
    newest_row, matches = _newest_row(), _matches(user, body)
    with transaction.atomic():
        album = create_album(user, automatic=True, order=Album.Order.NEWEST, **text)
        SavedSearch.objects.create(
            album=album, body=body, ran_at=timezone.now(), newest_row=newest_row
        )
        _fill(album, matches)
    return album


def update_albums(albums: list[Album], opened: bool) -> None:
    # A search may be within another such album, which is then taken as it stands.
    if _searching.get():
        return
    now, newest_row = timezone.now(), _newest_row()
    searches = SavedSearch.objects.filter(album__in=albums).select_related("album__owner")
    if not opened:
        searches = searches.filter(~Q(newest_row=newest_row) | Q(ran_at__lt=now - FRESH_FOR))
    for search in searches.order_by("ran_at")[:RERUN_AT_ONCE]:
        SavedSearch.objects.filter(pk=search.pk).update(ran_at=now, newest_row=newest_row)
        # When an example or event has gone, or the model is not ready, the album stays as it is.
        with suppress(APIException, Http404, ValidationError):
            _fill(search.album, _matches(search.album.owner, search.body))


def _newest_row() -> int:
    return SemanticIndex.objects.aggregate(newest=Max("id", default=0))["newest"]


def _matches(user: User, body: dict[str, Any]) -> set[UUID]:
    query = QuerySerializer(data=body)
    query.is_valid(raise_exception=True)
    token = _searching.set(True)
    try:
        return set(matching_ids(user, query.validated_data))
    finally:
        _searching.reset(token)


def _fill(album: Album, matches: set[UUID]) -> None:
    present = dict(album.entries.values_list("photo", "automatic"))
    new = matches - present.keys() - set(album.removals.values_list("photo", flat=True))
    gone = [photo for photo, automatic in present.items() if automatic and photo not in matches]
    if not new and not gone:
        return
    with transaction.atomic():
        if not Album.objects.select_for_update().filter(id=album.id):
            return
        for ids in batches(gone):
            # A hidden or trashed photo keeps its entry, and so comes back as it was.
            on_show = Photo.objects.filter(ON_SHOW, id__in=ids)
            album.entries.filter(automatic=True, photo__in=on_show).delete()
        position = next_position(album)
        for ids in batches(new):
            still_there = Photo.objects.filter(id__in=ids).values_list("id", flat=True)
            fields = {"album": album, "added_by": album.owner, "position": position}
            entries = [AlbumPhoto(photo_id=id, automatic=True, **fields) for id in still_there]
            AlbumPhoto.objects.bulk_create(entries, ignore_conflicts=True)
