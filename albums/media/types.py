"""What reading a file yields. Everything here pickles, and importing it loads no decoder."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from PIL.Image import Image

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in fractions of the picture."""

MAX_PIXELS = 300_000_000

EMPTY = "The file is empty."
CUT_OFF = "The file is cut off or damaged. Copy it again from where it came from."
NOT_MEDIA = "The file is not a photo or video in a format that Tessera reads."
TOO_MANY_PIXELS = f"The picture has too many pixels: the limit is {MAX_PIXELS // 10**6} megapixels."


class FileProblem(Exception):
    """A file cannot be used. The message is a sentence for the person who brought it."""


class UnreadableMedia(FileProblem):
    """The fault is in the file itself, so trying again cannot help."""


class DecoderFailed(FileProblem):
    """Tessera's code raised, crashed or hung. That says nothing about the file."""


class Offline(FileProblem):
    """A photo's file is not where it should be, as when its drive is unmounted. It may return."""


class OverQuota(FileProblem):
    """The file is sound, but its owner has no room for it."""


@dataclass(frozen=True)
class Capture:
    """When a picture was taken, on the wall clock of the place where it was taken.

    `source` is one of exif, xmp, iptc, video, sidecar, takeout, filename and modified.
    """

    local: datetime
    offset_minutes: int | None = None
    source: str = ""


@dataclass(frozen=True)
class Face:
    """A named person and, where known, their face in the picture as displayed."""

    name: str
    box: Box | None = None


@dataclass
class Metadata:
    capture: Capture | None = None
    lat: float | None = None
    lon: float | None = None
    make: str = ""
    model: str = ""
    caption: str = ""
    keywords: list[str] = field(default_factory=list)
    rating: int | None = None
    """One to five stars."""
    people: list[Face] = field(default_factory=list)
    content_id: str = ""
    """Shared by the still and the video of a Live Photo."""
    burst_id: str = ""
    favorite: bool = False
    locked: bool = False
    archived: bool = False
    trashed: bool = False
    is_edit: bool = False
    """From an editor's sidecar, whose values are corrections to the file's own."""


@dataclass
class Media:
    kind: Literal["photo", "video"]
    mime: str
    width: int
    height: int
    duration: float | None
    playable: bool
    """A video that every browser plays as it is."""
    has_motion: bool
    """A photo with a clip embedded in it."""
    metadata: Metadata
    image: Image
    """Upright sRGB pixels with a short side of about 300."""
    thumbnail: bytes
    color: str


@dataclass
class Decoded:
    """What the reader of one family of formats hands back."""

    image: Image
    """Upright sRGB pixels, no larger than was asked for."""
    size: tuple[int, int]
    """Of the original, as displayed."""
    metadata: Metadata
    duration: float | None = None
    playable: bool = False
