import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('albums', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='SavedSearch',
            fields=[
                ('album', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='search', serialize=False, to='albums.album')),
                ('body', models.JSONField()),
                ('ran_at', models.DateTimeField()),
                ('newest_row', models.BigIntegerField(default=0)),
            ],
        ),
    ]
