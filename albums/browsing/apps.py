from django.apps import AppConfig


class BrowsingConfig(AppConfig):
    name = "albums.browsing"

    def ready(self) -> None:
        import albums.browsing.duplicates  # noqa: F401
        from albums.browsing.history.log import forget_old_edits
        from albums.signals import hourly

        hourly.connect(forget_old_edits)
