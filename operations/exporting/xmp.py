"""A photo's record as an XMP sidecar, in the fields that Lightroom, digiKam and Immich read."""

import json
import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from albums.media.sidecar_privacy import RECORD_NAMESPACE
from albums.photos.details import format_offset
from operations.exporting.record import Record

NAMESPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "exif": "http://ns.adobe.com/exif/1.0/",
    "photoshop": "http://ns.adobe.com/photoshop/1.0/",
    "lr": "http://ns.adobe.com/lightroom/1.0/",
    "Iptc4xmpExt": "http://iptc.org/std/Iptc4xmpExt/2008-02-29/",
    "tessera": RECORD_NAMESPACE,
}
# All that `sidecar` writes, where it has something to say.
FIELDS = (
    "exif:DateTimeOriginal", "exif:GPSLatitude", "exif:GPSLongitude", "photoshop:DateCreated",
    "photoshop:City", "photoshop:State", "photoshop:Country", "xmp:Rating", "dc:description",
    "dc:subject", "Iptc4xmpExt:PersonInImage", "Iptc4xmpExt:Event", "lr:hierarchicalSubject",
    "tessera:Record",
)  # fmt: skip
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _text(
    parent: Element, tag: str, value: object, attributes: dict[str, str] | None = None
) -> None:
    if value not in (None, ""):
        SubElement(parent, tag, attributes or {}).text = _NOT_IN_XML.sub(" ", str(value))


def _list(parent: Element, tag: str, values: Iterable[str], kind: str = "Bag") -> None:
    if items := [value for value in values if value]:
        holder = SubElement(SubElement(parent, tag), f"rdf:{kind}")
        for item in items:
            _text(holder, "rdf:li", item, {"xml:lang": "x-default"} if kind == "Alt" else None)


def _coordinate(degrees: float, hemispheres: str) -> str:
    whole, fraction = divmod(abs(degrees), 1)
    return f"{whole:.0f},{fraction * 60:.8f}{hemispheres[degrees < 0]}"


def sidecar(record: Record, place: tuple[str, str, str]) -> bytes:
    """`place` is the town, the region and the country."""
    root = Element("x:xmpmeta", {"xmlns:x": "adobe:ns:meta/"})
    rdf = SubElement(root, "rdf:RDF", {"xmlns:rdf": NAMESPACES["rdf"]})
    # Declared here, so that the description can be moved into another program's sidecar.
    prefixes = {f"xmlns:{name}": uri for name, uri in NAMESPACES.items()}
    about = SubElement(rdf, "rdf:Description", {"rdf:about": "", **prefixes})
    if record["taken_local"]:
        taken = record["taken_local"] + (format_offset(record["offset_minutes"]) or "")
        _text(about, "exif:DateTimeOriginal", taken)
        _text(about, "photoshop:DateCreated", taken)
    if record["lat"] is not None:
        _text(about, "exif:GPSLatitude", _coordinate(record["lat"], "NS"))
        _text(about, "exif:GPSLongitude", _coordinate(record["lon"], "EW"))
    for tag, name in zip(("City", "State", "Country"), place, strict=True):
        _text(about, f"photoshop:{tag}", name)
    _text(about, "xmp:Rating", record["rating"])
    people = [name for name, _ in record["people"]]
    events = [label["name"] for label in record["events"] if label["belongs"]]
    _list(about, "dc:description", [record["caption"]], "Alt")
    _list(about, "dc:subject", record["keywords"])
    _list(about, "Iptc4xmpExt:PersonInImage", people)
    _list(about, "Iptc4xmpExt:Event", ["; ".join(events)], "Alt")
    groups = {"Albums": [a["name"] for a in record["albums"]], "Events": events, "People": people}
    tags = [f"{group}|{name.replace('|', '/')}" for group in groups for name in groups[group]]
    _list(about, "lr:hierarchicalSubject", dict.fromkeys([*record["keywords"], *tags]))
    _text(about, "tessera:Record", json.dumps(record))
    indent(root)
    return bytes(tostring(root, encoding="utf-8"))
