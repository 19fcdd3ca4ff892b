from django.apps import AppConfig


class RetrievalConfig(AppConfig):
    name = "retrieval"

    def ready(self) -> None:
        from albums.signals import hourly
        from retrieval.events.tree import forget_deleted_events

        hourly.connect(forget_deleted_events)
