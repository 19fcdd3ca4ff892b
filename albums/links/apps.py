from django.apps import AppConfig


class LinksConfig(AppConfig):
    name = "albums.links"

    def ready(self) -> None:
        from albums.links.stripped import trim_copies
        from albums.signals import hourly

        hourly.connect(trim_copies)
