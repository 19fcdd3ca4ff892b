from typing import Any

from django.apps import AppConfig

from albums.sharing.signals import albums_read


def _update_albums(albums: list, opened: bool, **_: Any) -> None:
    # The search is too heavy to import at start-up.
    from retrieval.saved.searches import update_albums

    update_albums(albums, opened)


class SavedConfig(AppConfig):
    name = "retrieval.saved"

    def ready(self) -> None:
        albums_read.connect(_update_albums)
