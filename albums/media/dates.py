"""Capture times: reading them from text and names, and choosing between sources."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from albums.media.fields import merge
from albums.media.types import Capture, Metadata

_FIRST_PHOTOGRAPH = 1826
# What a clock that was never set reads as in QuickTime and Unix.
_ZERO_TIMES = {datetime(1904, 1, 1), datetime(1970, 1, 1)}
# File times start in 1970, or 1980 in zips; one that early is a zero moved by a time zone.
_LAST_ZERO_FILE_YEAR = 1980
# Sources that give an instant in UTC, and leave the wall clock to be found from the place.
_UTC_SOURCES = {"video", "takeout"}

_TIMESTAMP = re.compile(
    r"(\d{4})(?:[-:/.](\d\d?)(?:[-:/.](\d\d?)"
    r"(?:[T ]+(\d\d?)[:.] ?(\d\d?)(?:[:.] ?(\d\d?)(?:[.,]\d+)?)?)?)?)?\s*(Z|[+-][\d:]+)?",
    re.ASCII,
)
_OFFSET = re.compile(r"([+-])(\d\d?):?([0-5]\d)?", re.ASCII)
_DATE_IN_NAME = re.compile(
    r"(?<!\d)(?P<year>(?:19|20)\d\d)(?P<gap>[-_. ]?)(?P<month>\d\d)(?P=gap)(?P<day>\d\d)"
    r"(?:(?:[-_T ]{0,3}| \w{1,3} )(?P<hour>\d\d|(?<= )\d)[-_.:h ]?(?P<minute>\d\d)[-_.:m ]?"
    r"(?P<second>\d\d)(?:\d{3})?(?:\s?(?P<half>[AP])M)?)?(?!\d)",
    re.IGNORECASE,
)
_RANDOM_NAME = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-|(?=\d*[a-f])[0-9a-f]{20}", re.IGNORECASE)
_UNIX_MILLISECONDS_IN_NAME = re.compile(r"(?:FB_IMG_|mmexport|wx_camera_)?(1[2-9]\d{11})\.\w+")


def parse_capture(text: str, source: str) -> Capture | None:
    """Read an EXIF or ISO 8601 time. A zero, blank or impossible one is no time."""
    match = _TIMESTAMP.fullmatch(text.strip())
    if not match:
        return None
    year, month, day, hour, minute, second, offset = match.groups("")
    local = _real_time(
        *(int(part or 1) for part in (year, month, day)),
        *(int(part or 0) for part in (hour, minute, second)),
    )
    return Capture(local, parse_offset(offset), source) if local else None


def parse_offset(text: str) -> int | None:
    """Minutes east of UTC, from "+05:45", "-0300" or "Z"."""
    if text == "Z":
        return 0
    if not (match := _OFFSET.fullmatch(text)):
        return None
    minutes = int(match[2]) * 60 + int(match[3] or 0)
    if minutes > 14 * 60:
        return None
    return -minutes if match[1] == "-" else minutes


def capture_at(
    instant: datetime, lat: float | None, lon: float | None, source: str
) -> Capture | None:
    """The wall clock at a place at an instant; UTC's where the place is unknown."""
    if not _is_plausible(instant.astimezone(UTC).replace(tzinfo=None)):
        return None
    if lat is None or lon is None:
        return _on_clock(instant.astimezone(UTC), source)
    from tzfpy import get_tz

    return _on_clock(instant.astimezone(ZoneInfo(get_tz(lon, lat) or "UTC")), source)


def settle_capture(
    embedded: Metadata, sidecar: Metadata | None, filename: str, modified: datetime | None
) -> Capture | None:
    """The file's own date, else its sidecar's, else the one in its name, else the file's time."""
    known = merge(embedded, sidecar)
    if known.capture:
        return _moved_from_utc(known.capture, known)
    if capture := _capture_in_name(filename, known):
        return capture
    if modified is None or modified.year <= _LAST_ZERO_FILE_YEAR:
        return None
    if modified.tzinfo:
        return capture_at(modified, known.lat, known.lon, "modified")
    return Capture(modified, None, "modified") if _is_plausible(modified) else None


def _moved_from_utc(capture: Capture, place: Metadata) -> Capture | None:
    """A file may know the instant and its sidecar the place, or the other way round."""
    if capture.source not in _UTC_SOURCES or capture.offset_minutes != 0:
        return capture
    return capture_at(capture.local.replace(tzinfo=UTC), place.lat, place.lon, capture.source)


def _capture_in_name(filename: str, place: Metadata) -> Capture | None:
    name = re.split(r"[/\\]", filename)[-1]
    if stamp := _UNIX_MILLISECONDS_IN_NAME.fullmatch(name):
        instant = datetime.fromtimestamp(int(stamp[1]) // 1000, UTC)
        return capture_at(instant, place.lat, place.lon, "filename")
    if _RANDOM_NAME.search(name):
        return None
    for match in _DATE_IN_NAME.finditer(name):
        day = [int(match[part]) for part in ("year", "month", "day")]
        hour, minute, second = (int(match[part] or 0) for part in ("hour", "minute", "second"))
        if match["half"]:
            hour = hour % 12 + (12 if match["half"].upper() == "P" else 0)
        if not (local := _real_time(*day, hour, minute, second) or _real_time(*day)):
            continue
        if name.startswith("PXL_"):  # Pixel phones name their files in UTC.
            return capture_at(local.replace(tzinfo=UTC), place.lat, place.lon, "filename")
        return Capture(local, None, "filename")
    return None


def _on_clock(moment: datetime, source: str) -> Capture:
    offset = moment.utcoffset() or timedelta()
    return Capture(moment.replace(tzinfo=None), offset // timedelta(minutes=1), source)


def _real_time(*parts: int) -> datetime | None:
    try:
        local = datetime(*parts)  # type: ignore[arg-type]
    except ValueError:
        return None
    return local if _is_plausible(local) else None


def _is_plausible(local: datetime) -> bool:
    return _FIRST_PHOTOGRAPH <= local.year <= datetime.now().year + 1 and local not in _ZERO_TIMES
