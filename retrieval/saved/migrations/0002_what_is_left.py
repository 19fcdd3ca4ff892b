from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("saved", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="savedsearch",
            name="edited_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="savedsearch",
            name="names",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="savedsearch",
            name="problem",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="savedsearch",
            name="ran",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="savedsearch",
            name="state",
            field=models.CharField(
                choices=[
                    ("running", "Running"),
                    ("incomplete", "Incomplete"),
                    ("paused", "Paused"),
                ],
                default="running",
                max_length=12,
            ),
        ),
    ]
