from django.urls import path

from accounts.api.session import SessionView, SetupView

urlpatterns = [
    path("session", SessionView.as_view()),
    path("setup", SetupView.as_view()),
]
