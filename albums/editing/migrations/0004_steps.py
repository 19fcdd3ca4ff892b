import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('browsing', '0003_mergers'),
    ]

    operations = [
        migrations.AddField(
            model_name='merger',
            name='at',
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name='edit',
            name='of',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='browsing.edit'),
        ),
        migrations.AddField(
            model_name='edit',
            name='undid',
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name='Step',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('aspect', models.TextField()),
                ('subject', models.UUIDField(db_index=True)),
                ('verb', models.CharField(max_length=16)),
                ('argument', models.JSONField(null=True)),
                ('before', models.JSONField(null=True)),
                ('source', models.UUIDField(null=True)),
                ('undone', models.BooleanField(default=False)),
                ('edit', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='steps', to='browsing.edit')),
            ],
        ),
    ]
