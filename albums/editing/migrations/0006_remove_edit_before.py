from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('browsing', '0005_edits_into_steps'),
    ]

    operations = [
        migrations.RemoveField(
            model_name='edit',
            name='before',
        ),
    ]
