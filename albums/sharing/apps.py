from django.apps import AppConfig
from django.db.models.signals import post_save

from albums.signals import hourly


class SharingConfig(AppConfig):
    name = "albums.sharing"

    def ready(self) -> None:
        from albums.sharing.acts import forget_old_acts
        from albums.sharing.twins import mark_twins
        from albums.trash import purge_expired

        hourly.connect(purge_expired)
        hourly.connect(forget_old_acts)
        post_save.connect(mark_twins, sender="albums.Photo")
