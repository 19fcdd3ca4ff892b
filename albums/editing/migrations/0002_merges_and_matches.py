import django.core.serializers.json
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('browsing', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='edit',
            name='merge',
            field=models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder, null=True),
        ),
        migrations.AddField(
            model_name='look',
            name='matched',
            field=models.BooleanField(db_index=True, null=True),
        ),
    ]
