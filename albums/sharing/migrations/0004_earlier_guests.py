from datetime import timedelta

from django.db import migrations
from django.db.models import F, Q


def note_earlier_guests(apps, schema_editor):
    """Only waiting photos were marked. The others arrived together with an unanswered entry."""
    alias = schema_editor.connection.alias
    GuestFile, GuestUpload, Unapproved = (
        apps.get_model('sharing', name) for name in ('GuestFile', 'GuestUpload', 'Unapproved')
    )
    entries = apps.get_model('albums', 'AlbumPhoto').objects.using(alias)
    files = apps.get_model('albums', 'MediaFile').objects.using(alias).exclude(role='sidecar')
    imported = apps.get_model('importing', 'Entry').objects.using(alias).filter(state='added')
    marked = Unapproved.objects.using(alias).values('photo')
    with_uploads = apps.get_model('links', 'Link').objects.filter(uploaded_bytes__gt=0)

    own = entries.filter(automatic=False, photo__owner=F('album__owner'), added_by=F('album__owner'))
    sent = own.filter(
        Q(granted_at=None) | Q(granted_at__gt=F('added_at')),
        album__in=with_uploads.using(alias).values('album'),
        added_at__lt=F('photo__added_at') + timedelta(minutes=1),
    ).exclude(photo__in=imported.exclude(photo=None).values('photo'))

    # Taking an approval back used to leave the photo open to those who see the whole library.
    granted = entries.exclude(granted_at=None).values('photo')
    exposed = sent.filter(declined=True).exclude(photo__in=granted).values_list('photo', flat=True)
    Unapproved.objects.using(alias).bulk_create(
        [Unapproved(photo_id=id) for id in exposed], ignore_conflicts=True
    )

    from_guests = files.filter(Q(photo__in=marked) | Q(photo__in=sent.values('photo')))
    GuestFile.objects.using(alias).bulk_create(
        GuestFile(file_id=id, at=at) for id, at in from_guests.values_list('id', 'photo__added_at')
    )
    waiting = own.filter(photo__in=marked, granted_at=None, declined=False)
    GuestUpload.objects.using(alias).bulk_create(
        GuestUpload(album_id=album, photo_id=photo, at=at)
        for album, photo, at in waiting.values_list('album', 'photo', 'added_at')
    )


class Migration(migrations.Migration):

    dependencies = [
        ('importing', '0001_initial'),
        ('sharing', '0003_acts_and_guests'),
    ]

    operations = [migrations.RunPython(note_earlier_guests, migrations.RunPython.noop)]
