"""Colour profiles name the maker of the phone, screen or scanner that they came with."""

import struct

_HEADER = 128
# Every tag that takes part in converting colours.
_COLOR_TAGS = {
    b"rXYZ", b"gXYZ", b"bXYZ", b"rTRC", b"gTRC", b"bTRC", b"kTRC", b"wtpt", b"bkpt", b"chad",
    b"cicp", b"A2B0", b"A2B1", b"A2B2", b"B2A0", b"B2A1", b"B2A2", b"gamt",
}  # fmt: skip


def anonymous_profile(profile: bytes) -> bytes | None:
    """The same colours without names, dates or serial numbers. None if it is no profile."""
    count = int.from_bytes(profile[_HEADER : _HEADER + 4])
    table = profile[_HEADER + 4 :][: 12 * count]
    if profile[36:40] != b"acsp" or len(table) != 12 * count:
        return None
    places = {
        tag: place for tag, *place in struct.iter_unpack(">4sII", table) if tag in _COLOR_TAGS
    }
    tags = {tag: profile[start : start + size] for tag, (start, size) in places.items()}
    tags[b"desc"] = _description("Colour profile", version=profile[8])

    position = _HEADER + 4 + 12 * len(tags)
    starts: dict[bytes, int] = {}  # Tags often share their content.
    for content in dict.fromkeys(tags.values()):
        starts[content] = position
        position += len(_padded(content))
    header = bytearray(_HEADER)
    header[:4] = position.to_bytes(4)
    for kept in (slice(8, 24), slice(36, 40), slice(64, 80)):  # Spaces, signature, illuminant.
        header[kept] = profile[kept]
    entries = (struct.pack(">4sII", tag, starts[data], len(data)) for tag, data in tags.items())
    return b"".join([header, len(tags).to_bytes(4), *entries, *map(_padded, starts)])


def _description(text: str, version: int) -> bytes:
    if version >= 4:
        wide = text.encode("utf-16-be")
        return struct.pack(">4s4xII4sII", b"mluc", 1, 12, b"enUS", len(wide), 28) + wide
    return struct.pack(">4s4xI", b"desc", len(text) + 1) + text.encode() + bytes(79)


def _padded(content: bytes) -> bytes:
    return content + bytes(-len(content) % 4)
