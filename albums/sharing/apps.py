from django.apps import AppConfig

from albums.signals import hourly


class SharingConfig(AppConfig):
    name = "albums.sharing"

    def ready(self) -> None:
        from albums.trash import purge_expired

        hourly.connect(purge_expired)
