"""What an import knows of a photo. The migrations are those of `albums.importing`."""

from django.db import models

from albums.models.photo import Photo


class Reading(models.Model):
    """What a photo's original says. Where the photo differs from its files, a user changed it."""

    photo = models.OneToOneField(Photo, models.CASCADE, primary_key=True, related_name="reading")
    facts = models.JSONField()
    # Shared by the two halves of a Live Photo.
    content_id = models.CharField(max_length=200, db_index=True)
    # A video that browsers play as it is.
    playable = models.BooleanField()

    class Meta:
        app_label = "importing"


class Held(models.Model):
    """A photo that only its owner sees, because a sidecar may yet say that it is private."""

    photo = models.OneToOneField(Photo, models.CASCADE, primary_key=True, related_name="+")
    # The import that brought it, until that ends.
    batch = models.ForeignKey("importing.Import", models.SET_NULL, null=True, related_name="holds")
    # Its export has a sidecar for it, so the hold outlasts the import.
    awaits_sidecar = models.BooleanField(default=False)
    # It is hidden as well until the import ends.
    hid = models.BooleanField(default=False)

    class Meta:
        app_label = "importing"
