"""XMP, embedded or in a sidecar."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from albums.media.dates import parse_capture
from albums.media.fields import (
    as_number,
    clean_caption,
    clean_names,
    clean_place,
    clean_rating,
    clean_text,
    distinct_people,
    from_sexagesimal,
)
from albums.media.pixels import Size, orient_box
from albums.media.types import Box, Face, Metadata

_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_DC = "{http://purl.org/dc/elements/1.1/}"
_XMP = "{http://ns.adobe.com/xap/1.0/}"
_EXIF = "{http://ns.adobe.com/exif/1.0/}"
_TIFF = "{http://ns.adobe.com/tiff/1.0/}"
_PHOTOSHOP = "{http://ns.adobe.com/photoshop/1.0/}"
_IPTC = "{http://iptc.org/std/Iptc4xmpExt/2008-02-29/}"
_GOOGLE = "{http://ns.google.com/photos/1.0/camera/}"
_REGIONS = "{http://www.metadataworkinggroup.com/schemas/regions/}"
_AREA = "{http://ns.adobe.com/xmp/sType/Area#}"
_DIMENSIONS = "{http://ns.adobe.com/xap/1.0/sType/Dimensions#}"
_WINDOWS = "{http://ns.microsoft.com/photo/1.2/}"
_WINDOWS_REGION = "{http://ns.microsoft.com/photo/1.2/t/Region#}"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"

_DATES = (_EXIF + "DateTimeOriginal", _PHOTOSHOP + "DateCreated", _XMP + "CreateDate")


def read_xmp(
    packet: str, source: str, orientation: int | None = None, shown: Size | None = None
) -> Metadata | None:
    """Metadata from XML, or None if it holds no RDF. Raises where it is not well formed.

    Face regions are turned by `orientation`, by default the packet's own. `shown` is the size of
    the picture as displayed, where that is known.
    """
    rdf = next(fromstring(packet.strip("\0 \t\r\n")).iter(_RDF + "RDF"), None)
    if rdf is None:
        return None
    lat, lon = clean_place(_degrees(rdf, "GPSLatitude"), _degrees(rdf, "GPSLongitude"))
    if orientation is None:
        declared = as_number(_text(rdf, _TIFF + "Orientation"))
        orientation = int(declared) if declared in range(1, 9) else 1
    named = (Face(name) for name in clean_names(_texts(rdf, _IPTC + "PersonInImage")))
    return Metadata(
        capture=next(
            filter(None, (parse_capture(_text(rdf, tag), source) for tag in _DATES)), None
        ),
        lat=lat,
        lon=lon,
        make=clean_text(_text(rdf, _TIFF + "Make")),
        model=clean_text(_text(rdf, _TIFF + "Model")),
        caption=clean_caption(_text(rdf, _DC + "description")),
        keywords=clean_names(_texts(rdf, _DC + "subject")),
        rating=clean_rating(_text(rdf, _XMP + "Rating")),
        people=distinct_people([*_faces(rdf, orientation, shown), *_windows_faces(rdf), *named]),
        burst_id=clean_text(_text(rdf, _GOOGLE + "BurstID")),
    )


def _field(parent: Element, name: str) -> Element:
    """RDF may write a field as an attribute or a child, directly or inside a description."""
    for holder in (parent, *parent.findall(_RDF + "Description")):
        if (child := holder.find(name)) is not None:
            return child
        if name in holder.attrib:
            child = Element(name)
            child.text = holder.get(name)
            return child
    return Element(name)


def _texts(parent: Element, name: str) -> list[str]:
    field = _field(parent, name)
    items = sorted(field.iter(_RDF + "li"), key=lambda item: item.get(_LANGUAGE) != "x-default")
    return [(item.text or "").strip() for item in items or [field]]


def _text(parent: Element, name: str) -> str:
    return _texts(parent, name)[0]


def _degrees(rdf: Element, name: str) -> float:
    """From "52,27.5814N", "52,27,34.9N" or a signed decimal."""
    text = _text(rdf, _EXIF + name).upper()
    hemisphere = text[-1] if text.endswith(tuple("NSEW")) else _text(rdf, f"{_EXIF}{name}Ref")
    return from_sexagesimal(text.rstrip("NSEW").split(","), hemisphere)


def _faces(rdf: Element, orientation: int, shown: Size | None) -> Iterator[Face]:
    """The Metadata Working Group's regions: centred boxes on the picture as it is stored."""
    regions = _field(rdf, _REGIONS + "Regions")
    applied_to = _field(regions, _REGIONS + "AppliedToDimensions")
    across, down = (as_number(_text(applied_to, _DIMENSIONS + side)) for side in "wh")
    if orientation >= 5 and shown and (across - down) * (shown[0] - shown[1]) > 0:
        orientation = 1  # This writer measured the picture as displayed.
    for region in _field(regions, _REGIONS + "RegionList").findall(f"*/{_RDF}li"):
        if _text(region, _REGIONS + "Type") in ("Face", "Pet", ""):
            area = _field(region, _REGIONS + "Area")
            x, y, width, height = (as_number(_text(area, _AREA + part)) for part in "xywh")
            box = _box(x - width / 2, y - height / 2, width, height)
            name = clean_text(_text(region, _REGIONS + "Name"))
            yield Face(name, orient_box(box, orientation) if box else None)


def _windows_faces(rdf: Element) -> Iterator[Face]:
    for region in _field(rdf, _WINDOWS + "RegionInfo").iter(_RDF + "li"):
        sides = _text(region, _WINDOWS_REGION + "Rectangle").split(",")
        name = clean_text(_text(region, _WINDOWS_REGION + "PersonDisplayName"))
        yield Face(name, _box(*map(as_number, sides)) if len(sides) == 4 else None)


def _box(left: float, top: float, width: float, height: float) -> Box | None:
    if not (0 < width <= 1 and 0 < height <= 1 and -width < left < 1 and -height < top < 1):
        return None
    return max(left, 0), max(top, 0), min(left + width, 1), min(top + height, 1)
