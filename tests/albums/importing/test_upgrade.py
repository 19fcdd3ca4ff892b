"""What release 0.2 let through is put right when its library is opened or restored."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from albums.models import Photo
from albums.photos import renditions
from evaluation.library import Api
from tests.pictures import picture
from tests.stored.releases import WAYS, stored_library
from tests.takeout import write


@pytest.mark.parametrize("way", WAYS)
def test_a_photo_that_its_kept_sidecar_calls_locked_is_hidden(way, tmp_path):
    with stored_library("0.2", way, tmp_path) as library:
        api = Api(library.start("--no-worker"), library.expected["token"])
        hidden = api.post("search", json={"hidden": True}).json()["results"]
        assert {tile["filename"] for tile in hidden} == {"5.jpg", "archived.jpg", "locked.jpg"}
        assert api.get("imports/held").json() == {"count": 0}


def test_only_the_preview_of_an_overwritten_file_is_dropped(run_import, folder):
    run_import({"a.jpg": picture(1), "b.jpg": picture(2)}, in_place=True)
    previews = [renditions.preview(photo) for photo in Photo.objects.order_by("filename")]
    write(folder, {"a.jpg": picture(3, size=(50, 50))})
    migration = import_module("albums.importing.migrations.0004_drop_doubtful_previews")
    migration.drop_doubtful_previews(apps, SimpleNamespace(connection=connection))
    assert [path.exists() for path in previews] == [False, True]
