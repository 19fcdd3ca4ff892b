import uuid
from django.conf import settings
from django.db import migrations, models


def fill_in(apps, schema_editor):
    alias = schema_editor.connection.alias
    # A read-only library is upgraded anew, in a copy, for each backup, and must stay the same one.
    in_use = apps.get_model('accounts', 'User').objects.using(alias).exists()
    name = uuid.uuid5(uuid.NAMESPACE_OID, settings.SECRET_KEY) if in_use else uuid.uuid4()
    apps.get_model('tessera', 'Identity').objects.using(alias).create(id=name)
    runs = apps.get_model('tessera', 'BackupRun').objects.using(alias)
    incomplete = runs.filter(problem__contains='originals are missing or damaged')
    incomplete.update(warning=models.F('problem'), problem='')


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0001_initial'),
        ('tessera', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='BackupPlace',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('path', models.TextField(unique=True)),
            ],
        ),
        migrations.CreateModel(
            name='Identity',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('restored', models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name='backuprun',
            name='checked',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='backuprun',
            name='files',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='backuprun',
            name='folder',
            field=models.TextField(default=''),
        ),
        migrations.AddField(
            model_name='backuprun',
            name='mended',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='backuprun',
            name='warning',
            field=models.TextField(default=''),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
