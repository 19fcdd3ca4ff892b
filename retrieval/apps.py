from django.apps import AppConfig


class RetrievalConfig(AppConfig):
    name = "retrieval"

    def ready(self) -> None:
        from albums.browsing.history.log import register
        from albums.signals import hourly
        from retrieval.events.tree import forget_deleted_events
        from retrieval.icons.box_history import BOXES

        register(BOXES)
        hourly.connect(forget_deleted_events)
