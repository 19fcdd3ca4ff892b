import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('albums', '0003_resume_offline_jobs'),
        ('sharing', '0002_unapproved'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='GuestFile',
            fields=[
                ('file', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='albums.mediafile')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('kept', models.BooleanField(default=False)),
            ],
        ),
        migrations.RemoveField(
            model_name='removal',
            name='by',
        ),
        migrations.RemoveField(
            model_name='removal',
            name='entry',
        ),
        migrations.AlterField(
            model_name='comment',
            name='at',
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.CreateModel(
            name='Act',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('role', models.CharField(choices=[('viewer', 'Viewer'), ('contributor', 'Contributor'), ('editor', 'Editor'), ('owner', 'Owner')], max_length=12)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('changes', models.JSONField()),
                ('move', models.JSONField(null=True)),
                ('from_guests', models.JSONField(default=list)),
                ('album', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='acts', to='albums.album')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='GuestUpload',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('announced', models.BooleanField(default=False)),
                ('album', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='albums.album')),
                ('photo', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='albums.photo')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('album', 'photo'), name='sent_once')],
            },
        ),
    ]
