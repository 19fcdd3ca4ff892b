"""Making sense of single metadata values, whichever standard they came from."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import fields, replace

from albums.media.types import Face, Metadata

MAX_CAPTION = 10_000
MAX_NAME = 200
MAX_NAMES = 500

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufeff]")
# What cameras and encoders write into the description when nobody has written anything.
_BOILERPLATE = re.compile(
    r"([A-Z]+ ){0,2}DIGITAL CAMERA( [A-Z0-9]+)?|Digital (Camera|StillCamera|[Ii]mage)|SONY DSC"
    r"|SAMSUNG( CSC| CAMERA PICTURES)?|MINOLTA DSC|(?i:exif_jpeg\w*|<(digimax|samsung|kenox).*>)"
    r"|DCIM[\\/].*|Lavc[\d.]+|Created with (The )?GIMP|default|(oplus|oppo)_\d+"
    r"|cof|dav|mde|nor|oznor|ptr|rhdr|hdr|sdr|fbt|edf"  # Huawei's names for its shooting modes.
)


def clean_text(value: object, limit: int = MAX_NAME) -> str:
    """Text that any database stores. Older files hold Windows-1252 where newer ones hold UTF-8."""
    if isinstance(value, bytes):
        data = value.partition(b"\0")[0]
        try:
            value = data.decode()
        except UnicodeDecodeError:
            value = data.decode("cp1252", "replace")
    if not isinstance(value, str):
        return ""
    text = _UNPRINTABLE.sub("", value).replace("\N{NO-BREAK SPACE}", " ")
    return unicodedata.normalize("NFC", text).strip()[:limit]


def clean_caption(value: object) -> str:
    text = clean_text(value, MAX_CAPTION)
    return "" if _BOILERPLATE.fullmatch(text) else text


def clean_names(values: Iterable[object]) -> list[str]:
    """Distinct keywords or names, in their first order."""
    return list(dict.fromkeys(filter(None, map(clean_text, values))))[:MAX_NAMES]


def as_number(value: object) -> float:
    """The value as a float; NaN, which fails every range check, where it is none."""
    try:
        return float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, ArithmeticError):
        return float("nan")


def clean_rating(value: object) -> int | None:
    stars = as_number(value)
    return round(stars) if 1 <= stars <= 5 else None


def clean_place(lat: float, lon: float) -> tuple[float, float] | tuple[None, None]:
    """Exactly 0,0 is what a receiver without a fix reports; one zero is a real place."""
    if abs(lat) <= 90 and abs(lon) <= 180 and (lat or lon):
        return lat, lon
    return None, None


def from_sexagesimal(parts: Iterable[object], hemisphere: str) -> float:
    """Signed degrees from degrees, minutes, seconds and N, S, E or W."""
    numbers = [as_number(part) for part in parts][:3] or [float("nan")]
    degrees = sum(abs(number) / 60**place for place, number in enumerate(numbers))
    return -degrees if hemisphere.upper().startswith(("S", "W")) or numbers[0] < 0 else degrees


def first_known(*sources: Metadata) -> Metadata:
    """Each field from the first source that has it."""
    known = {
        field.name: value
        for source in reversed(sources)
        for field in fields(Metadata)
        if (value := getattr(source, field.name)) not in (None, "", []) and value is not False
    }
    return replace(Metadata(), **known)


def distinct_people(faces: Iterable[Face]) -> list[Face]:
    """One entry a name: the first that has a box, or else the first."""
    by_name: dict[str, Face] = {}
    for face in faces:
        if face.name and (face.name not in by_name or not by_name[face.name].box):
            by_name[face.name] = face
    return list(by_name.values())[:MAX_NAMES]


def merge(embedded: Metadata, sidecar: Metadata | None) -> Metadata:
    """A file's metadata with its sidecar's. The file keeps its date; people come from both.

    An editor's sidecar corrects the other fields. Takeout only fills them, but for the caption,
    which is what its owner typed into Google Photos.
    """
    if sidecar is None:
        return embedded
    first, second = (sidecar, embedded) if sidecar.is_edit else (embedded, sidecar)
    return replace(
        first_known(first, second),
        capture=embedded.capture or sidecar.capture,
        caption=sidecar.caption or embedded.caption,
        people=distinct_people(first.people + second.people),
    )
