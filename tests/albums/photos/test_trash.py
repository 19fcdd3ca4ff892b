from datetime import timedelta

import pytest
from django.utils import timezone

from albums import storage
from albums.models import Photo
from albums.photos.trash import delete_forever, purge_expired
from albums.signals import hourly
from tests.conftest import client_of
from tests.family import call, found, ids, new_album, shown
from tests.pictures import bare_photo, picture, upload


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def uploaded(user, seed):
    return Photo.objects.get(id=upload(client_of(user), picture(seed)).json()["id"])


def test_a_duplicate_comes_back_from_the_trash_and_joins_the_album(owner):
    photo = uploaded(owner, 1)
    before, after = new_album(owner, photo), new_album(owner)
    call(owner, "delete", f"photos/{photo.id}")
    assert shown(owner, before) == []
    call(owner, "post", f"albums/{after}/photos", {"photos": ids(uploaded(owner, 1))})
    assert shown(owner, before) == shown(owner, after) == found(owner) == ids(photo)


def test_a_file_goes_with_the_last_photo_that_has_it(owner, relative, committed):
    mine, theirs, kept = uploaded(owner, 2), uploaded(relative, 2), uploaded(owner, 3)
    thumbnails = storage.derived_path(mine.id, "*")
    assert list(thumbnails.parent.glob(thumbnails.name))
    for photo in (mine, theirs):
        call(photo.owner, "delete", f"photos/{photo.id}")
    with committed():
        assert call(owner, "delete", "trash") == {"deleted": 1}
    assert set(Photo.objects.all()) == {theirs, kept}
    assert storage.original_path(mine.sha256).exists()
    assert not list(thumbnails.parent.glob(thumbnails.name))
    with committed():
        call(relative, "post", "trash/delete", {"photos": ids(theirs)})
        assert storage.original_path(mine.sha256).exists()
    assert not storage.original_path(mine.sha256).exists()


def test_only_ones_own_trash_can_be_deleted(owner, relative):
    for photo in (bare_photo(owner), bare_photo(relative, trashed_at=timezone.now())):
        call(owner, "post", "trash/delete", {"photos": ids(photo)}, status=404)
    assert Photo.objects.count() == 2


def test_a_file_in_a_users_folder_is_never_deleted(owner, tmp_path, committed):
    (source := tmp_path / "a.jpg").write_bytes(b"theirs")
    bare_photo(owner).files.update(source_path=str(source))
    with committed():
        assert delete_forever(Photo.objects.all()) == 1
    assert source.read_bytes() == b"theirs"


def test_the_trash_keeps_photos_for_thirty_days(owner):
    def trashed(**age):
        return bare_photo(owner, trashed_at=timezone.now() - timedelta(**age))

    trashed(days=30, minutes=1)
    staying = {trashed(days=29, hours=23), bare_photo(owner)}
    assert (purge_expired, None) in hourly.send_robust(None)
    assert set(Photo.objects.all()) == staying
