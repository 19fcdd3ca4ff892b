import time
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from albums.media.dates import parse_capture, settle_capture
from albums.media.types import Capture, Metadata

AFTERNOON = datetime(2019, 8, 21, 15)
TOKYO = {"lat": 35.68, "lon": 139.69}


@pytest.fixture(autouse=True)
def server_far_from_greenwich(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Pacific/Chatham")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "    :  :     :  :  ",
        "0000:00:00 00:00:00",
        "1970:01:01 00:00:00",
        "1904-01-01T00:00:00Z",
        "2019:02:30 10:00:00",
        "2019:08:21 25:00:00",
        "9999:01:01 10:00:00",
    ],
)
def test_a_zero_blank_or_impossible_date_is_none(text):
    assert parse_capture(text, "exif") is None


@pytest.mark.parametrize(
    ("text", "local", "offset"),
    [
        ("1919:05:04 05:59:26", datetime(1919, 5, 4, 5, 59, 26), None),
        ("2019-08-21T15:00:00.123-03:30", AFTERNOON, -210),
        ("2019-08-21T15:00+0200", AFTERNOON, 120),
        ("2019/08/21 15:00:00Z", AFTERNOON, 0),
        ("1962-07", datetime(1962, 7, 1), None),
        ("1980", datetime(1980, 1, 1), None),
    ],
)
def test_spellings_of_a_date(text, local, offset):
    assert parse_capture(text, "xmp") == Capture(local, offset, "xmp")


def test_each_source_falls_back_on_the_next():
    own = Metadata(Capture(AFTERNOON, None, "exif"))
    beside = Metadata(Capture(datetime(2018, 1, 2), None, "sidecar"))
    name, modified = "IMG_20170102_030405.jpg", datetime(2016, 1, 2, tzinfo=UTC)
    assert settle_capture(own, beside, name, modified) == own.capture
    assert settle_capture(Metadata(), beside, name, modified) == beside.capture
    assert settle_capture(Metadata(), Metadata(), name, modified).source == "filename"
    by_time = Capture(datetime(2016, 1, 2), 0, "modified")
    assert settle_capture(Metadata(), None, "a.jpg", modified) == by_time
    assert settle_capture(Metadata(), None, "a.jpg", datetime.fromtimestamp(0, UTC)) is None


@pytest.mark.parametrize("offset", [None, 0, 120])
def test_a_place_does_not_move_a_wall_clock(offset):
    own = Metadata(Capture(AFTERNOON, offset, "exif"))
    assert settle_capture(own, Metadata(**TOKYO), "a.jpg", None) == own.capture


def test_a_utc_time_takes_its_zone_from_the_other_files_place():
    instant, midnight = Metadata(Capture(AFTERNOON, 0, "takeout")), datetime(2019, 8, 22)
    settled = settle_capture(Metadata(**TOKYO), instant, "a.jpg", None)
    assert settled == Capture(midnight, 540, "takeout")


@pytest.mark.parametrize(
    ("name", "local"),
    [
        ("telegram_2020-01-30_09-57-18.jpg", "2020-01-30T09:57:18"),
        ("Screenshot 2019-05-21 at 10.45.52.png", "2019-05-21T10:45:52"),
        ("Screenshot 2019-05-21 at 1.45.52\u202fPM.png", "2019-05-21T13:45:52"),
        ("Bildschirmfoto 2019-05-21 um 10.45.52.png", "2019-05-21T10:45:52"),
        ("IMG-20190521-WA0007.jpg", "2019-05-21T00:00:00"),
        ("20190521_104552(1).jpg", "2019-05-21T10:45:52"),
        ("PXL_20231006_063000139.jpg", "2023-10-06T06:30:00"),
        ("FB_IMG_1558435552000.jpg", "2019-05-21T10:45:52"),
        ("2019-05-21/IMG_4120.jpg", None),
        ("IMG_20191341.jpg", None),
        ("20190521-1c2d-4e5f-8a9b-0c1d2e3f4a5b.jpg", None),
        ("120190521345_n.jpg", None),
    ],
)
def test_dates_in_names(name, local):
    capture = settle_capture(Metadata(), None, name, None)
    assert (capture and capture.local.isoformat()) == local


@settings(derandomize=True)
@given(st.datetimes(datetime(1981, 1, 1), datetime(2025, 1, 1)), st.integers(-840, 840))
def test_any_time_survives_being_written(moment, offset):
    local = moment.replace(microsecond=0)
    zone = f"{'-' if offset < 0 else '+'}{abs(offset) // 60:02}:{abs(offset) % 60:02}"
    assert parse_capture(f"{local:%Y:%m:%d %H:%M:%S}{zone}", "") == Capture(local, offset)
    assert settle_capture(Metadata(), None, f"VID_{local:%Y%m%d_%H%M%S}.mp4", None).local == local
