from django.db import migrations


def wait_for_files(apps, editor):
    """Version 0.2 gave these up for good."""
    jobs = apps.get_model("albums", "Job").objects.using(editor.connection.alias)
    jobs.filter(error="The original is offline or missing.").update(offline=True, failures=0)


class Migration(migrations.Migration):
    dependencies = [("albums", "0002_jobs_for_any_work")]

    operations = [migrations.RunPython(wait_for_files, migrations.RunPython.noop)]
