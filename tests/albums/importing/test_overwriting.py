"""A file in a user's folder gets other bytes."""

import io
import os
import random
from zipfile import ZipFile

import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageFont
from rest_framework.test import APIClient

from albums.links.models import Link
from albums.media.retouching import is_retouched
from albums.models import Album, Photo
from common.library_folder import make_folders
from tests.albums.importing.test_folders import tagged
from tests.albums.importing.test_videos import LIVE
from tests.albums.media.samples import video
from tests.conftest import client_of
from tests.family import call, in_one_household, share
from tests.pictures import picture
from tests.shared import CAMERA_FILES, PHOTOS, needs_shared
from tests.takeout import write

EDITS = {
    "brighter": lambda image: ImageEnhance.Brightness(image).enhance(1.2),
    "grey": lambda image: image.convert("L"),
    "turned": lambda image: image.rotate(90, expand=True),
    "cropped": lambda image: image.crop((20, 10, 190, 170)),
}


def page(seed):
    """Print, with lines where every other page has them."""
    image, letters = Image.new("L", (900, 1260), 255), random.Random(seed)
    for top in range(80, 1180, 40):
        line = "".join(letters.choices("abcdefghiklmnoprstu   ", k=70))
        ImageDraw.Draw(image).text((80, top), line, font=ImageFont.load_default(20))
    return image.resize((300, 420), Image.Resampling.LANCZOS)


def test_two_pages_of_print_are_different_pictures():
    assert is_retouched(page(1), page(1).point(lambda grey: grey * 0.8), same_moment=False)
    assert not is_retouched(page(1), page(2), same_moment=False)


def form(entry, ink):
    image = page(1).point(lambda grey: 255 - (255 - grey) * ink)
    font, grey = ImageFont.load_default(8), round(255 * (1 - ink))
    ImageDraw.Draw(image).text((30, 400), entry, grey, font)
    return image


@pytest.mark.parametrize("ink", [1, 0.15])
def test_two_copies_of_a_form_differ_by_one_entry(ink):
    mine = form("Ada 1815", ink)
    assert is_retouched(mine, mine.crop((11, 17, 283, 415)), same_moment=False)
    assert not is_retouched(mine, form("Grace 1906", ink), same_moment=False)
    assert not is_retouched(mine, form("", ink), same_moment=False)


def test_a_blank_picture_or_a_sliver_is_no_edit():
    blank = Image.new("L", (400, 300))
    assert not is_retouched(blank, blank, same_moment=True)
    assert not is_retouched(page(1), page(1).resize((3000, 1)), same_moment=True)


@needs_shared
@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_of_a_real_photo_is_told_from_its_neighbour(edit):
    photo, other = map(Image.open, sorted(PHOTOS.glob("everyday/images/*.jpg"))[:2])
    assert is_retouched(photo, EDITS[edit](photo), same_moment=False)
    assert not is_retouched(other, EDITS[edit](photo), same_moment=False)


def test_an_edit_of_a_photo_that_was_turned_here_keeps_its_photo(run_import, owner):
    run_import({"a.jpg": picture(1, size=(400, 300))}, in_place=True)
    photo, edited = Photo.objects.get(), io.BytesIO()
    call(owner, "patch", f"photos/{photo.id}", {"rotation": 90})
    EDITS["brighter"](Image.open(io.BytesIO(picture(1, size=(400, 300))))).save(edited, "JPEG")
    run_import({"a.jpg": edited.getvalue()}, in_place=True)
    assert Photo.objects.get().sha256 != photo.sha256


@pytest.mark.parametrize("cached", [False, True])
def test_another_picture_reaches_nobody_and_inherits_nothing(
    run_import, owner, relative, folder, cached
):
    first, second = picture(1, format="BMP"), picture(2, format="BMP")
    files = {"a.bmp": first, "a.xmp": tagged("sea", caption="Ours")}
    run_import(files, in_place=True, folders_as_albums=True)
    photo, album = Photo.objects.get(), Album.objects.get()
    in_one_household(owner, relative)
    share(owner, album.id, household="viewer")
    call(owner, "post", f"albums/{album.id}/links", {"download": True, "originals": True})
    viewers = {
        f"/api/v1/photos/{photo.id}": client_of(relative),
        f"/api/v1/shared/{Link.objects.get().token}/photos/{photo.id}": APIClient(),
    }

    def check():
        for url, client in viewers.items():
            preview = Image.open(io.BytesIO(client.get(f"{url}/preview").getvalue()))
            assert is_retouched(Image.open(io.BytesIO(first)), preview, same_moment=True)
            yield client.get(f"{url}/original").status_code

    if cached:
        assert list(check()) == [200, 200]
    before = (folder / "a.bmp").stat()
    write(folder, {"a.bmp": second})
    # Neither its size nor its time gives it away.
    os.utime(folder / "a.bmp", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert list(check()) == [409, 409]

    os.utime(folder / "a.bmp", (0, 0))
    assert run_import(in_place=True)["added"] == 1
    assert list(check()) == [409, 409]
    new = Photo.objects.exclude(id=photo.id).get()
    assert (new.caption, new.keywords.count(), new.album_entries.count()) == ("", 0, 0)


@needs_shared
def test_a_zip_leaves_out_a_clip_that_was_overwritten(run_import, api, folder, settings, tmp_path):
    # Another test may have stored the true clip in the common library, where the zip would find it.
    settings.DATA_DIR = tmp_path / "data"
    make_folders(settings.DATA_DIR)
    files = {name: (CAMERA_FILES / "live" / name).read_bytes() for name in LIVE}
    run_import(files, in_place=True, folders_as_albums=True)

    def zipped_names():
        reply = api.get(f"/api/v1/albums/{Album.objects.get().id}/zip")
        return ZipFile(io.BytesIO(reply.getvalue())).namelist()

    assert zipped_names() == ["IMG_7943.HEIC", "IMG_7943.MOV"]
    write(folder, {LIVE[1]: video("mov")})
    assert zipped_names() == ["IMG_7943.HEIC", "Some photos are missing.txt"]
