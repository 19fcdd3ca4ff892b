from django.apps import AppConfig


class IconsConfig(AppConfig):
    name = "retrieval.icons"

    def ready(self) -> None:
        from retrieval.icons import work  # noqa: F401
