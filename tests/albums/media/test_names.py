import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from albums.media.names import is_junk
from albums.media.sidecars import match_sidecars

SUPPLEMENT = ".supplemental-metadata"
LONG = "Screenshot_20230101-101010_Some Long Application"


@pytest.mark.parametrize(
    "path",
    ["._a.jpg", "x/.DS_Store", "x\\THUMBS.DB", "@eaDir/a.jpg/b.jpg", "__MACOSX/a.jpg", "a.AAE"],
)
def test_housekeeping_is_junk(path):
    assert is_junk(path)


@pytest.mark.parametrize("path", ["a.jpg", ".hidden/a.jpg", "_DSC1.jpg", "Trash/a.jpg", "a.xmp"])
def test_photos_are_not_junk(path):
    assert not is_junk(path)


@pytest.mark.parametrize(
    ("media", "sidecar"),
    [
        ("a.jpg", "a.xmp"),
        ("a.jpg", "a.jpg.xmp"),
        ("A.JPG", "a.XMP"),
        ("é.jpg", unicodedata.normalize("NFD", "é.jpg.xmp")),
        ("a.jpg", "a.jpg.json"),
        ("a.jpg", f"a.jpg{SUPPLEMENT}.json"),
        ("a.jpg", f"a{SUPPLEMENT}.json"),
        ("a.jpg", "a.json"),
        ("a(1).jpg", f"a.jpg{SUPPLEMENT}(1).json"),
        ("a(1).jpg", "a.jpg(1).json"),
        ("a(1).jpg", "a(1).jpg.json"),
        ("a(1).jpg", "a(1).json"),
        ("a-edited.jpg", "a.jpg.json"),
        ("a-modifié.jpg", f"a.HEIC{SUPPLEMENT}.json"),
        ("a-edited(1).jpg", "a.jpg(1).json"),
        ("a(1)-bearbeitet.jpg", "a.jpg(1).json"),
        ("a.MP4", f"a.HEIC{SUPPLEMENT}.json"),
        ("a(1).MOV", "a.HEIC(1).json"),
        ("PXL_1.MP", "PXL_1.MP.jpg.json"),
        (f"{LONG[:47]}.jpg", f"{LONG[:46]}.json"),
        (f"{LONG[:47]}(1).jpg", f"{LONG[:46]}(1).json"),
        (f"{LONG[:43]}-edi.jpg", f"{LONG[:43]}.jp.json"),
        (f"{LONG[:43]}.mp4", f"{LONG[:43]}.HE.json"),
    ],
)
def test_sidecar_belongs(media, sidecar):
    assert match_sidecars([media], [sidecar, "b.jpg.json", "b.xmp"]) == {media: [sidecar]}


@pytest.mark.parametrize(
    ("media", "sidecar"),
    [
        ("a(1).jpg", "a.jpg.json"),
        ("a(1).jpg", "a.xmp"),
        ("a.jpg", "a.jpg(1).json"),
        ("a.jpg", "a.png.json"),
        ("a.jpg", "a.dng.xmp"),
        ("a-party.jpg", "a.jpg.json"),
        ("ab.jpg", "a.json"),
        (f"{LONG[:47]}(1).jpg", f"{LONG[:46]}.json"),
        (f"{LONG[:44]}(1).jpg", f"{LONG[:44]}.j.json"),
    ],
)
def test_sidecar_does_not_belong(media, sidecar):
    assert match_sidecars([media], [sidecar]) == {}


def test_the_closest_sidecar_of_each_kind_wins():
    sidecars = ["a.xmp", "a.jpg.xmp", "A.JPG.xmp", "a.jpg.json", "a.mp4.json"]
    assert match_sidecars(["a.jpg", "A.JPG", "a.mp4"], sidecars) == {
        "a.jpg": ["a.jpg.json", "a.xmp", "a.jpg.xmp"],
        "A.JPG": ["a.jpg.json", "a.xmp", "A.JPG.xmp"],
        "a.mp4": ["a.mp4.json", "a.xmp"],
    }


@settings(derandomize=True, max_examples=300)
@given(st.text("abs_.é海1", min_size=1, max_size=12), st.integers(0, 50), st.integers(1, 3))
def test_takeout_names_of_any_length_find_their_own_json(start, padding, copies):
    stem = start + "x" * padding
    counters = ["", *(f"({number})" for number in range(1, copies))]
    expected = {
        f"{stem[:47]}{counter}.jpg": [f"{stem}.jpg{SUPPLEMENT}"[:46] + f"{counter}.json"]
        for counter in counters
    }
    assert match_sidecars(expected, [names[0] for names in expected.values()]) == expected


def test_an_exports_further_sidecars_come_before_the_one_with_its_record():
    in_order = ["a.jpg.json", "a.jpg.kept1.json", "a.jpg.kept2.xmp", "a.xmp", "a.jpg.xmp"]
    assert match_sidecars(["a.jpg", "b.jpg"], reversed(in_order)) == {"a.jpg": in_order}
