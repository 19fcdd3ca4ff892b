import sys

from celery import Celery

app = Celery("tessera")
app.config_from_object("django.conf:settings", namespace="CELERY")
# Celery would otherwise open the database anew for each task. Our tasks tidy up by themselves.
app.add_defaults({"CELERY_DB_REUSE_MAX": sys.maxsize})
