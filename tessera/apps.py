from django.apps import AppConfig


class ProjectConfig(AppConfig):
    name = "tessera"
    label = "project"

    def ready(self) -> None:
        # No model may be imported before now.
        from tessera.wiring import connect_everything

        connect_everything()
