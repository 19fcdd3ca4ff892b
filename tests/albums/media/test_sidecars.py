import json
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from albums.media.sidecars import TakeoutAlbum, merge, read_sidecar, read_takeout_album
from albums.media.types import Capture, Face, Metadata
from tests.albums.media.samples import xmp

TAKEOUT = {
    "title": "a.jpg",
    "description": "Zoë's birthday",
    "photoTakenTime": {"timestamp": "1566399600"},
    "geoData": {"latitude": 35.68, "longitude": 139.69},
    "people": [{"name": "Zoë"}],
    "favorited": True,
}
EDITED = xmp(
    """<dc:subject><rdf:Bag><rdf:li>Zoë</rdf:li><rdf:li> cake </rdf:li></rdf:Bag></dc:subject>
    <dc:description><rdf:Alt><rdf:li xml:lang="de">Kuchen</rdf:li>
      <rdf:li xml:lang="x-default">Cake &amp; candles</rdf:li></rdf:Alt></dc:description>
    <rs:Regions><rdf:Description><rs:RegionList><rdf:Bag>
      <rdf:li><rdf:Description rs:Name="Zoë" rs:Type="Face">
        <rs:Area area:x="0.25" area:y="0.25" area:w="0.5" area:h="0.25"/></rdf:Description></rdf:li>
      <rdf:li rs:Name="Centre" rs:Type="Focus"/><rdf:li rs:Type="Face"/>
    </rdf:Bag></rs:RegionList></rdf:Description></rs:Regions>""",
    'xmp:Rating="5" tiff:Orientation="6" exif:GPSLatitude="33,30S" exif:GPSLongitude="70,15,0W"',
)


def takeout(**changes):
    return read_sidecar(json.dumps(TAKEOUT | changes).encode())


def test_takeout_times_are_utc_and_take_the_zone_of_the_place():
    assert takeout() == Metadata(
        Capture(datetime(2019, 8, 22), 540, "takeout"),
        35.68,
        139.69,
        caption="Zoë's birthday",
        people=[Face("Zoë")],
        favorite=True,
    )


def test_takeout_zeros_mean_unknown():
    nowhere = takeout(geoData={"latitude": 0.0, "longitude": 0.0})
    assert (nowhere.lat, nowhere.capture) == (
        None,
        Capture(datetime(2019, 8, 21, 15), 0, "takeout"),
    )
    assert takeout(photoTakenTime={"timestamp": "0"}).capture is None
    assert takeout(photoTakenTime={"timestamp": "-86400"}).capture.local.year == 1969


def test_a_no_break_space_does_not_make_another_person():
    assert takeout(people=[{"name": "Zoë\xa0Ng"}, {"name": "Zoë Ng"}]).people == [Face("Zoë Ng")]


def test_xmp():
    metadata = read_sidecar(EDITED.encode())
    assert (metadata.lat, metadata.lon, metadata.rating) == (-33.5, -70.25, 5)
    assert (metadata.keywords, metadata.caption) == (["Zoë", "cake"], "Cake & candles")
    assert metadata.people == [Face("Zoë", (0.625, 0, 0.875, 0.5))]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text", ['<?xml version="1.0"?>' + EDITED, json.dumps(TAKEOUT, ensure_ascii=False, indent=1)]
)
def test_sidecars_saved_by_other_editors_read_the_same(text, encoding):
    saved = f"\n{text}\n".replace("\n", "\r\n").encode(encoding)
    assert read_sidecar(saved) == read_sidecar(text.encode()) != None  # noqa: E711


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"[]",
        b'{"name": "left-pad"}',
        b"[" * 100_000,
        b"<plist/>",
        EDITED.encode()[:200],
        b'<!DOCTYPE a [<!ENTITY b "c">]>' + EDITED.encode(),
    ],
    ids=range(7),
)
def test_other_files_are_neither_sidecars_nor_albums(data):
    assert (read_sidecar(data), read_takeout_album(data)) == (None, None)


def test_albums_are_told_from_photos_by_content():
    album = {"title": "Été", "description": "Two weeks", "date": {"timestamp": "1"}}
    for record in (album, {"albumData": album}):
        data = json.dumps(record).encode()
        assert read_takeout_album(data) == TakeoutAlbum("Été", "Two weeks")
        assert read_sidecar(data) is None
    assert read_takeout_album(json.dumps(TAKEOUT).encode()) is None


def test_an_editor_corrects_and_takeout_fills():
    own = Metadata(Capture(datetime(2001, 2, 3)), 1, 2, "Canon", keywords=["caek"])
    edited = merge(own, read_sidecar(EDITED.encode()))
    assert (edited.keywords, edited.lat, edited.make) == (["Zoë", "cake"], -33.5, "Canon")
    filled = merge(own, takeout())
    assert (filled.capture, filled.lat, filled.caption) == (own.capture, 1, "Zoë's birthday")
    both = merge(filled, read_sidecar(EDITED.encode()))
    assert (both.favorite, both.people) == (True, edited.people)


def test_a_zero_coordinate_survives_merging():
    merged = merge(Metadata(lat=0.0, lon=32.0), takeout())
    assert (merged.lat, merged.lon) == (0, 32)


KEYS = st.sampled_from(["timestamp", "latitude", "longitude", "name"])
TEXT = st.text(st.characters() | st.sampled_from("\0\ud800"))
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(list(TAKEOUT)), VALUES))
def test_any_values_give_text_that_a_database_stores(changes):
    metadata = takeout(**changes)
    for text in (metadata.caption, *(face.name for face in metadata.people)):
        assert b"\0" not in text.encode()
