from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "operations"
    # Its tables and migrations are stored under this name.
    label = "tessera"
