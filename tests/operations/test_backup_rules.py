"""Which databases a backup keeps, which files a run reads again, and when one is overdue."""

import hashlib
from datetime import UTC, datetime, timedelta
from itertools import accumulate

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from operations.backup.folder import BackupFolder
from operations.backup.rereading import LEAST_BYTES, ROUND, next_share
from operations.backup.retention import DAYS, LATEST, MONTHS, WEEKS, worth_keeping
from operations.models import BackupRun
from tests.pictures import bare_photo

START, HOUR, DAY = datetime(2024, 12, 20, tzinfo=UTC), timedelta(hours=1), timedelta(days=1)
pauses = st.lists(
    st.timedeltas(timedelta(seconds=1), 2 * DAY) | st.timedeltas(DAY, 60 * DAY),
    min_size=1,
    max_size=150,
)


def files(count, size):
    return {hashlib.sha256(b"%d" % number).hexdigest(): size for number in range(count)}


def rotated(times):
    kept = set()
    for time in times:
        kept = worth_keeping({*kept, time})
    return kept


@given(pauses)
def test_the_newest_and_the_last_of_each_recent_day_week_and_month_are_kept(pauses):
    times = list(accumulate(pauses, initial=START))
    kept = rotated(times)
    assert set(times[-LATEST:]) <= kept and len(kept) <= LATEST + DAYS + WEEKS + MONTHS
    for period, count in [
        (lambda time: time.date(), DAYS),
        (lambda time: time.isocalendar()[:2], WEEKS),
        (lambda time: (time.year, time.month), MONTHS),
    ]:
        for one in sorted(set(map(period, times)))[-count:]:
            assert max(time for time in times if period(time) == one) in kept


def test_hourly_runs_do_not_push_the_days_before_them_out():
    daily = [START + day * DAY for day in range(30)]
    hourly = [daily[-1] + DAY + hour * HOUR for hour in range(48)]
    assert set(daily[2:]) <= rotated(daily + hourly)


def test_a_database_made_after_the_clock_went_back_is_still_the_newest(tmp_path):
    folder = BackupFolder(tmp_path)
    folder.partial.parent.mkdir()
    for year in range(2100, 2200):
        folder.partial.with_name(f"{year}-01-01-000000-000000.sqlite3").touch()
    folder.partial.write_text("the new one")
    folder.add_database()
    folder.rotate()
    assert list(folder.databases().values())[-1].read_text() == "the new one"


def test_a_database_from_the_future_costs_no_later_day_its_own(tmp_path, monkeypatch):
    days = [START + day * DAY for day in range(10)]
    for now in [START + 9000 * DAY, *days]:
        monkeypatch.setattr(timezone, "now", lambda now=now: now)
        folder = BackupFolder(tmp_path)
        folder.partial.parent.mkdir(exist_ok=True)
        folder.partial.touch()
        folder.add_database()
        folder.rotate()
    kept = list(BackupFolder(tmp_path).databases())
    assert set(days) < set(kept) and kept[-1] == days[-1]


@given(pauses, st.integers(0, 2**256 - 1), st.sampled_from([1, LEAST_BYTES // 3, LEAST_BYTES]))
def test_after_every_run_each_file_has_been_read_within_a_round(pauses, hand, size):
    """Files come and go between the runs, and one that comes is checked as it is copied."""
    names, read_at, now = list(files(200, size)), {}, START
    for run, pause in enumerate(pauses):
        now += pause
        share, hand = next_share(dict.fromkeys(read_at, size), hand, pause)
        read_at |= dict.fromkeys(share, now)
        read_at = {name: read_at.get(name, now) for name in names[run // 3 : run + 50]}
        assert now - min(read_at.values()) <= ROUND


def test_daily_runs_share_the_reading_evenly_and_read_each_file_once():
    sizes, hand, shares = files(5600, 4 * 2**20), 0, []
    for _ in range(ROUND.days):
        share, hand = next_share(sizes, hand, DAY)
        shares.append(share)
    assert set().union(*shares) == set(sizes)
    assert sum(map(len, shares)) == len(sizes) and max(map(len, shares)) < 1.3 * 200


@pytest.mark.parametrize("elapsed", [-HOUR, ROUND, timedelta.max])
def test_everything_is_read_after_a_long_pause_or_a_wrong_clock(elapsed):
    sizes = files(50, LEAST_BYTES)
    assert next_share(sizes, 0, elapsed)[0] == set(sizes)


@pytest.mark.parametrize(
    ("scheduled", "days", "reminder"),
    [
        (True, 1.5, None),
        (True, 2.5, "overdue"),
        (False, 29, None),
        (False, 31, "overdue"),
        (True, -400, "overdue"),
    ],
)
def test_the_administrator_is_reminded(api, owner, settings, tmp_path, scheduled, days, reminder):
    def asked():
        return api.get("/api/v1/backups").json()["reminder"]

    settings.BACKUP_DIR = tmp_path if scheduled else None
    assert asked() is None
    bare_photo(owner)
    BackupRun.objects.create(problem="The disk is full.")
    assert asked() == "never"
    BackupRun.objects.create()
    BackupRun.objects.update(finished_at=timezone.now() - days * DAY)
    BackupRun.objects.create(problem="The disk is full.")
    assert asked() == reminder
