from django.apps import AppConfig


class ImportingConfig(AppConfig):
    name = "albums.importing"

    def ready(self) -> None:
        from albums.importing.batches import resume_imports, tend_imports
        from albums.importing.receiving import expire_uploads
        from albums.signals import hourly, sweeping

        sweeping.connect(resume_imports)
        hourly.connect(tend_imports)
        hourly.connect(expire_uploads)
