from django.db import migrations, models

from albums.journal.triggers import unwatch, watch


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("albums", "0001_initial"),
        ("indexing", "0001_initial"),
        ("sharing", "0002_unapproved"),
    ]

    operations = [
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.TextField()),
                ("sha256", models.TextField()),
                ("mark", models.FloatField()),
            ],
        ),
        migrations.RunPython(watch, unwatch),
    ]
