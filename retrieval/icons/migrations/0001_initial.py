import django.db.models.deletion
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('albums', '0001_initial'),
        ('indexing', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='DiscoveryRun',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('sent_at', models.DateTimeField(null=True)),
                ('groups', models.JSONField()),
                ('owner', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='discovery', to=settings.AUTH_USER_MODEL)),
                ('version', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='indexing.indexversion')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Icon',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('sent_at', models.DateTimeField(null=True)),
                ('name', models.TextField(default='')),
                ('corrects', models.CharField(default='', max_length=100)),
                ('parent', models.CharField(default='', max_length=100)),
                ('parts', models.JSONField(default=list)),
                ('shared', models.BooleanField(default=False)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('deleted_at', models.DateTimeField(null=True)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='icons', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Example',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('box', models.JSONField()),
                ('shows', models.BooleanField()),
                ('score', models.FloatField(default=0)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('photo', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='icon_examples', to='albums.photo')),
                ('icon', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='examples', to='icons.icon')),
            ],
        ),
        migrations.CreateModel(
            name='Detector',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('revision', models.PositiveIntegerField()),
                ('weights', models.BinaryField()),
                ('sampled', models.PositiveIntegerField()),
                ('reached', models.BigIntegerField(default=0)),
                ('ready', models.BooleanField(default=False)),
                ('version', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='indexing.indexversion')),
                ('icon', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='detectors', to='icons.icon')),
            ],
        ),
        migrations.CreateModel(
            name='Pattern',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('position', models.PositiveSmallIntegerField()),
                ('group', models.PositiveSmallIntegerField()),
                ('of_group', models.BooleanField(default=False)),
                ('weights', models.BinaryField()),
                ('bias', models.FloatField()),
                ('patches', models.JSONField(default=list)),
                ('icon', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='icons.icon')),
                ('run', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='patterns', to='icons.discoveryrun')),
            ],
        ),
        migrations.CreateModel(
            name='PlaneBatch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('last_row', models.BigIntegerField()),
                ('row_ids', models.BinaryField()),
                ('planes', models.BinaryField()),
                ('detector', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='batches', to='icons.detector')),
            ],
        ),
        migrations.AddConstraint(
            model_name='detector',
            constraint=models.UniqueConstraint(fields=('icon', 'version', 'revision'), name='learned_once'),
        ),
    ]
