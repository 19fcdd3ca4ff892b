from django.apps import AppConfig


class EditingConfig(AppConfig):
    name = "albums.editing"
    # Its tables and migrations are stored under this name.
    label = "browsing"
