from django.apps import AppConfig

from albums.signals import hourly


class JournalConfig(AppConfig):
    name = "albums.journal"

    def ready(self) -> None:
        from albums.journal.models import forget_old_changes

        hourly.connect(forget_old_changes)
