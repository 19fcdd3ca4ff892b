import django.db.models.deletion
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('albums', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='IndexVersion',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=64, unique=True)),
                ('planes', models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name='ModelStatus',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('state', models.CharField(choices=[('downloading', 'Downloading'), ('preparing', 'Preparing'), ('unavailable', 'Unavailable'), ('ready', 'Ready')], default='downloading', max_length=16)),
                ('done', models.BigIntegerField(default=0)),
                ('total', models.BigIntegerField(default=0)),
                ('message', models.TextField(default='')),
                ('at', models.DateTimeField(auto_now=True)),
            ],
        ),
        migrations.CreateModel(
            name='NextIndex',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('grid', models.BinaryField()),
                ('embedding', models.BinaryField()),
                ('word_cells', models.BinaryField()),
                ('cell_features', models.BinaryField()),
                ('photo', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='next_index', to='albums.photo')),
                ('version', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='indexing.indexversion')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='SemanticIndex',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('grid', models.BinaryField()),
                ('embedding', models.BinaryField()),
                ('word_cells', models.BinaryField()),
                ('cell_features', models.BinaryField()),
                ('photo', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='indexes', to='albums.photo')),
                ('version', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='rows', to='indexing.indexversion')),
            ],
            options={
                'indexes': [models.Index(fields=['version', 'id'], name='rows_in_order')],
                'constraints': [models.UniqueConstraint(fields=('photo',), name='indexed_once')],
            },
        ),
    ]
