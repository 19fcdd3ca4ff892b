import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('albums', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Reading',
            fields=[
                ('photo', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='reading', serialize=False, to='albums.photo')),
                ('facts', models.JSONField()),
                ('content_id', models.CharField(db_index=True, max_length=200)),
                ('playable', models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name='Import',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('name', models.TextField()),
                ('state', models.CharField(choices=[('open', 'Open'), ('working', 'Working'), ('done', 'Done'), ('stopped', 'Stopped')], default='open', max_length=8)),
                ('folders_as_albums', models.BooleanField(default=False)),
                ('in_place', models.BooleanField(default=False)),
                ('files_left', models.PositiveIntegerField(default=0)),
                ('error', models.TextField(default='')),
                ('started_at', models.DateTimeField(auto_now_add=True)),
                ('touched_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='imports', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('folder', models.TextField()),
                ('name', models.TextField()),
                ('tail', models.TextField(db_index=True)),
                ('state', models.CharField(choices=[('added', 'Added'), ('already_there', 'Known'), ('skipped', 'Skipped'), ('failed', 'Failed'), ('sidecar', 'Sidecar'), ('album', 'Album')], max_length=16)),
                ('reason', models.TextField(default='')),
                ('fresh', models.BooleanField(default=False)),
                ('has_json', models.BooleanField(default=False)),
                ('content', models.BinaryField(null=True)),
                ('photo', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='albums.photo')),
                ('batch', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='importing.import')),
            ],
        ),
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('path', models.TextField()),
                ('size', models.PositiveBigIntegerField()),
                ('modified', models.CharField(max_length=19)),
                ('complete', models.BooleanField(default=False)),
                ('touched_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('batch', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='uploads', to='importing.import')),
                ('entry', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='importing.entry')),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Source',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('path', models.TextField()),
                ('stamp', models.CharField(max_length=64)),
                ('sha256', models.CharField(max_length=64)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('owner', 'path'), name='source_once')],
            },
        ),
    ]
