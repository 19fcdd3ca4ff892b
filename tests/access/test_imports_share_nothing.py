import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.family import call, in_one_household, new_album, published, share, shown
from tests.pictures import picture

AUDIENCES = {
    "member": lambda owner, album, relative: share(owner, album, {relative: "viewer"}),
    "household": lambda owner, album, relative: share(owner, album, household="viewer"),
    "link": lambda owner, album, relative: call(owner, "post", f"albums/{album}/links", {}),
}


def import_folder(api, owner, name):
    batch = call(owner, "post", "imports", {})["id"]
    form = {"file": SimpleUploadedFile("a.jpg", picture()), "path": f"{name}/a.jpg"}
    photo = api.post(f"/api/v1/imports/{batch}/files", form, format="multipart").json()["photo"]
    call(owner, "post", f"imports/{batch}/finish", {"albums": True})
    return photo["id"]


@pytest.mark.parametrize("audience", AUDIENCES)
def test_a_folder_named_like_a_shared_album_waits_for_approval(api, owner, relative, audience):
    in_one_household(owner, relative)
    album = new_album(owner)
    AUDIENCES[audience](owner, album, relative)
    photo = import_folder(api, owner, "summer")
    assert shown(owner, album) == shown(owner, album, "approvals") == [photo]
    assert published(album) == []
    call(relative, "get", f"photos/{photo}", status=404)

    call(owner, "post", f"albums/{album}/approvals", {"photos": [photo], "approve": False})
    import_folder(api, owner, "summer")
    assert published(album) == shown(owner, album, "approvals") == []


def test_an_imported_album_that_is_shared_later_shows_its_photos(api, owner):
    album = new_album(owner)
    photo = import_folder(api, owner, "Summer")
    assert published(album) == [photo]
