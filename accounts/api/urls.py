from django.urls import path

from accounts.api import access, password, session

urlpatterns = [
    path("session", session.SessionView.as_view()),
    path("setup", session.SetupView.as_view()),
    path("password", password.PasswordView.as_view()),
    path("password/reset", password.PasswordResetView.as_view()),
    path("password/reset/account", password.ResetAccountView.as_view()),
    path("devices", access.DevicesView.as_view()),
    path("devices/<uuid:device_id>", access.DeviceView.as_view()),
    path("tokens", access.TokensView.as_view()),
    path("tokens/<uuid:token_id>", access.TokenView.as_view()),
]
