"""What is kept in memory must equal what the database would answer, after any change."""

import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from albums.journal import mirror, models, parts
from albums.journal.models import Change, forget_old_changes
from albums.journal.triggers import WATCHED
from albums.models import (
    Album,
    AlbumMember,
    AlbumPhoto,
    Favourite,
    Job,
    PersonTag,
    Photo,
    Unapproved,
)
from albums.photos.annotations import person_named
from albums.photos.trash import delete_forever
from albums.sharing.households import share_library
from albums.timeline.filters import filter_photos
from albums.timeline.months import count_by_month, count_photos
from albums.visibility import listed_photos
from tests.family import in_one_household
from tests.pictures import bare_photo

pytestmark = pytest.mark.django_db(transaction=True)


def counted_afresh(photos):
    months = Counter(f"{at:%Y-%m}" for at in photos.values_list("timeline_at", flat=True))
    return [{"month": month, "count": months[month]} for month in sorted(months, reverse=True)]


@pytest.mark.parametrize("seed", range(4))
def test_months_follow_any_series_of_changes(owner, relative, seed, monkeypatch):
    for module in (mirror, parts):
        monkeypatch.setattr(module, "ROWS_IN_A_PART", 1 + seed)
    in_one_household(owner, relative)
    chance, users = random.Random(seed), (owner, relative)
    album, aunt = Album.objects.create(owner=owner), person_named(owner.id, "Aunt")

    def month():
        return datetime(2020, chance.randint(1, 6), 1)

    def add():
        user, sha256 = chance.choice(users), f"{chance.randrange(8):064}"
        if not user.photos.filter(sha256=sha256):
            bare_photo(user, sha256=sha256, timeline_at=month())

    def one():
        photos = list(Photo.objects.order_by("sha256", "owner__username"))
        return Photo.objects.filter(id=chance.choice(photos).id if photos else None)

    def toggle(model, defaults=None, **fields):
        row, made = model.objects.get_or_create(defaults, **fields)
        return made or row.delete()

    granted = {"added_by": owner, "granted_at": timezone.now()}
    changes = [
        *[add] * 3,
        lambda: one().update(timeline_at=month()),
        lambda: one().update(hidden=chance.random() < 0.3),
        lambda: one().update(trashed_at=chance.choice([None, None, timezone.now()])),
        lambda: one().update(sha256=f"{chance.getrandbits(256):064x}"),
        lambda: delete_forever(one()),
        *[lambda: [toggle(AlbumPhoto, granted, album=album, photo=p) for p in one()]] * 2,
        lambda: [toggle(Favourite, user=relative, photo=photo) for photo in one()],
        lambda: [toggle(PersonTag, person=aunt, photo=photo) for photo in one()],
        lambda: [toggle(Unapproved, photo=photo) for photo in one()],
        lambda: toggle(AlbumMember, {"role": "viewer"}, album=album, user=relative),
        lambda: Album.objects.update(household_role=chance.choice(["", "viewer"])),
        lambda: share_library(chance.choice(users), chance.random() < 0.4),
    ]
    views = [{}, {"favourite": True}, {"people": [aunt.id]}, {"trashed": True}]
    for _ in range(50):
        for change in chance.choices(changes, k=chance.randint(1, 3)):
            change()
        for user in users:
            for filters in ({}, chance.choice(views)):
                photos = filter_photos(user, filters)
                assert count_by_month(photos) == counted_afresh(photos)


def photo_queries(user):
    with CaptureQueriesContext(connection) as captured:
        count_photos(listed_photos(user))
    return [query["sql"] for query in captured if "albums_photo" in query["sql"]]


@pytest.mark.parametrize("shared", [False, True])
def test_only_what_changed_is_read_again(owner, relative, shared):
    in_one_household(owner, relative)
    share_library(relative, shared)
    first, _ = bare_photo(owner), bare_photo(owner)
    assert photo_queries(owner)
    Favourite.objects.create(user=owner, photo=first)
    assert not photo_queries(owner)
    first.save()
    [query] = photo_queries(owner)
    assert first.sha256 in query


def test_a_mirror_that_fell_behind_the_journal_reads_everything(owner, monkeypatch):
    monkeypatch.setattr(models, "KEPT", 2)
    monkeypatch.setattr(mirror, "MOST_CHANGES", 4)
    for round, forget in enumerate([bool, forget_old_changes, bool], 1):
        for _ in range(5):
            bare_photo(owner)
        forget()
        assert count_photos(listed_photos(owner)) == 5 * round
    forget_old_changes()
    assert Change.objects.count() == 2


def test_a_change_that_was_rolled_back_leaves_no_trace(owner):
    bare_photo(owner)
    with transaction.atomic():
        bare_photo(owner)
        assert count_photos(listed_photos(owner)) == 2
        transaction.set_rollback(True)
    Photo.objects.update(caption="Takes the id of the change that never was")
    assert count_photos(listed_photos(owner)) == 1


def test_a_query_of_an_unwatched_table_is_never_kept(owner):
    photo, busy = bare_photo(owner), Photo.objects.filter(jobs__kind="place")
    Job.objects.all().delete()
    assert count_photos(busy) == 0
    Job.objects.create(photo=photo, kind="place")
    assert count_photos(busy) == 1


@pytest.mark.may_skip
@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer at a time")
def test_a_slow_writer_is_seen_though_a_later_one_committed_first(owner):
    written, overtaken = threading.Event(), threading.Event()

    def slowly():
        with transaction.atomic():
            bare_photo(owner)
            written.set()
            overtaken.wait(60)
        connection.close()

    with ThreadPoolExecutor(1) as threads:
        slow = threads.submit(slowly)
        written.wait(60)
        bare_photo(owner)
        seen_meanwhile = count_photos(listed_photos(owner))
        overtaken.set()
        slow.result()
    assert (seen_meanwhile, count_photos(listed_photos(owner))) == (1, 2)


def test_no_migration_has_cost_a_table_its_triggers():
    listing = {
        "sqlite": "SELECT tbl_name FROM sqlite_master WHERE type = 'trigger'",
        "postgresql": "SELECT tgrelid::regclass::text FROM pg_trigger WHERE tgname ^@ 'journal_'",
    }
    with connection.cursor() as cursor:
        cursor.execute(listing[connection.vendor])
        triggers = Counter(table for (table,) in cursor.fetchall())
    assert [triggers[table] for table in WATCHED] == [3] * len(WATCHED)
