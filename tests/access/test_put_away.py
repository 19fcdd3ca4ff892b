"""A hidden or trashed photo shows only where its owner has asked for it."""

import pytest

from tests.access.expectations import ASKS

pytestmark = pytest.mark.django_db
# These hand back the owner's own files, and draw nothing.
DOWNLOADS = ("GET export", "GET downloads/{download_id}")


def asks_for_them(ask):
    return ask.operation in DOWNLOADS or any(
        w in ask.template.template for w in ("hidden", "trash")
    )


def test_no_reply_to_the_owner_names_a_photo_that_is_put_away(scene):
    scene.do("owner", "POST", "corrections", concept="sky", photo=scene["hidden"], box=[0, 0, 1, 1])
    put_away = [scene[name].encode() for name in ("hidden", "trashed")]
    showing = []
    for ask in ASKS:
        if "owner" in ask.allowed and not asks_for_them(ask):
            with scene.undone():
                reply = ask.send(scene, "owner").everything()
            showing += [ask.operation for photo in put_away if photo in reply]
    assert showing == []
