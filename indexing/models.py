import uuid

from django.db import models

from albums.models import Photo


class IndexVersion(models.Model):
    """A feature extractor with its detectors. Rows of two versions are never ranked together."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=64, unique=True)
    planes = models.JSONField(default=list)

    @property
    def extractor(self) -> str:
        return self.name.partition("-")[0]

    @property
    def knows_words(self) -> bool:
        return self.extractor == "siglip2"


class StoredRow(models.Model):
    """The bytes of an `IndexRow`. Rows are added and deleted but never changed."""

    grid = models.BinaryField()
    embedding = models.BinaryField()
    word_cells = models.BinaryField()
    cell_features = models.BinaryField()

    class Meta:
        abstract = True


class SemanticIndex(StoredRow):
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="indexes", db_index=False)
    version = models.ForeignKey(IndexVersion, models.CASCADE, related_name="rows", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["photo"], name="indexed_once")]
        indexes = [models.Index(fields=["version", "id"], name="rows_in_order")]


class NextIndex(StoredRow):
    """A row of the version that the library is moving to."""

    photo = models.OneToOneField(Photo, models.CASCADE, related_name="next_index")
    version = models.ForeignKey(IndexVersion, models.CASCADE, related_name="+")


class ModelStatus(models.Model):
    """One row: how the model's download is going, for every process to see."""

    class State(models.TextChoices):
        DOWNLOADING = "downloading"
        PREPARING = "preparing"
        UNAVAILABLE = "unavailable"
        READY = "ready"

    state = models.CharField(max_length=16, choices=State, default=State.DOWNLOADING)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=0)
    message = models.TextField(default="")
    at = models.DateTimeField(auto_now=True)
