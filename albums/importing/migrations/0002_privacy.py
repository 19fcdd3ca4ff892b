import django.db.models.deletion
from django.db import migrations, models

from albums.journal.triggers import watch


class Migration(migrations.Migration):

    dependencies = [
        ('albums', '0003_resume_offline_jobs'),
        ('importing', '0001_initial'),
        ('journal', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='PutAway',
            fields=[
                ('photo', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='albums.photo')),
                ('reasons', models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name='entry',
            name='put_away',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='entry',
            name='told',
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name='entry',
            name='name',
            field=models.TextField(db_index=True),
        ),
        migrations.CreateModel(
            name='Held',
            fields=[
                ('photo', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='albums.photo')),
                ('awaits_sidecar', models.BooleanField(default=False)),
                ('hid', models.BooleanField(default=False)),
                ('batch', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='holds', to='importing.import')),
            ],
        ),
        migrations.CreateModel(
            name='Note',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.TextField(db_index=True)),
                ('privacy', models.PositiveSmallIntegerField()),
                ('row', models.TextField(default='')),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='notes', to='importing.entry')),
            ],
        ),
        migrations.RunPython(watch, migrations.RunPython.noop),
    ]
