from django.apps import AppConfig


class TesseraConfig(AppConfig):
    name = "tessera"

    def ready(self) -> None:
        import tessera.celery  # noqa: F401
