from typing import Any

from django.db import DEFAULT_DB_ALIAS, models

KEPT = 5000


class Change(models.Model):
    """A row was added, changed or deleted. Triggers write these, with ids in order of commit."""

    source = models.TextField()
    """The row's table."""
    sha256 = models.TextField()
    """Of the row's photo, or empty in a table that is not about single photos."""
    mark = models.FloatField()
    """Random. It tells this change from one that had its id in a database since replaced."""


def forget_old_changes(using: str = DEFAULT_DB_ALIAS, **_: Any) -> None:
    changes = Change.objects.using(using)
    changes.filter(
        id__lte=models.Subquery(changes.order_by("-id").values("id")[KEPT:][:1])
    ).delete()
