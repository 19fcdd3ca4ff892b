from django.urls import path

from operations.api import backups, export, queue, users

urlpatterns = [
    path("users", users.UsersView.as_view()),
    path("users/<uuid:user_id>", users.AccountView.as_view()),
    path("users/<uuid:user_id>/reset-link", users.ResetLinkView.as_view()),
    path("backups", backups.BackupsView.as_view()),
    path("usage", users.UsageView.as_view()),
    path("queue", queue.QueueView.as_view()),
    path("queue/retry", queue.RetryView.as_view()),
    path("export", export.ExportView.as_view()),
]
