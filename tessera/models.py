from django.db import models


class BackupRun(models.Model):
    finished_at = models.DateTimeField(auto_now_add=True)
    # Empty for a good backup.
    problem = models.TextField(default="")
