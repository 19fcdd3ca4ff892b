from datetime import timedelta

import django.db.models.deletion
from django.db import migrations, models


def mark_waiting_uploads(apps, schema_editor):
    """Nothing recorded who sent a photo, but a guest's arrived together with its waiting entry."""
    alias = schema_editor.connection.alias
    entries = apps.get_model('albums', 'AlbumPhoto').objects.using(alias)
    Unapproved = apps.get_model('sharing', 'Unapproved')
    sent = entries.filter(
        automatic=False,
        album__links__uploaded_bytes__gt=0,
        photo__owner=models.F('album__owner'),
        added_by=models.F('album__owner'),
        added_at__lt=models.F('photo__added_at') + timedelta(minutes=1),
    ).exclude(photo__in=entries.exclude(granted_at=None).values('photo'))
    marks = [Unapproved(photo_id=id) for id in set(sent.values_list('photo', flat=True))]
    Unapproved.objects.using(alias).bulk_create(marks)


class Migration(migrations.Migration):

    dependencies = [
        ('albums', '0001_initial'),
        ('links', '0001_initial'),
        ('sharing', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Unapproved',
            fields=[
                ('photo', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='albums.photo')),
            ],
        ),
        migrations.RunPython(mark_waiting_uploads, migrations.RunPython.noop),
    ]
