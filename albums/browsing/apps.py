from django.apps import AppConfig


class BrowsingConfig(AppConfig):
    name = "albums.browsing"

    def ready(self) -> None:
        import albums.browsing.duplicates  # noqa: F401
