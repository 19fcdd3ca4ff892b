from django.contrib import auth
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.devices import remember_device
from accounts.models import User
from accounts.setup import create_administrator, needs_setup
from accounts.throttle import account_target, throttled_guess
from common.serializers import Strict, parse


class UserSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    username = serializers.CharField()
    is_admin = serializers.BooleanField()


class SessionSerializer(serializers.Serializer):
    user = UserSerializer(allow_null=True)
    needs_setup = serializers.BooleanField()


class CredentialsSerializer(Strict):
    username = serializers.CharField(max_length=200)
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


class SetupSerializer(CredentialsSerializer):
    token = serializers.CharField(max_length=200)


def session_reply(user: User | None, status: int = 200) -> Response:
    state = {"user": user, "needs_setup": user is None and needs_setup()}
    return Response(SessionSerializer(state).data, status)


def sign_in(request: Request, user: User, status: int = 200) -> Response:
    request.session.flush()
    auth.login(request._request, user)
    remember_device(request._request, user)
    return session_reply(user, status)


# Needs no login, but still a CSRF token: no other site may sign a browser in.
class OpenView(APIView):
    permission_classes = [AllowAny]

    def check_permissions(self, request: Request) -> None:
        if request.auth is None:
            SessionAuthentication().enforce_csrf(request)


class SessionView(OpenView):
    @extend_schema(responses=SessionSerializer)
    def get(self, request: Request) -> Response:
        """Who is signed in. Also sets the CSRF cookie."""
        get_token(request._request)
        return session_reply(request.user if isinstance(request.user, User) else None)

    @extend_schema(request=CredentialsSerializer, responses=SessionSerializer)
    def post(self, request: Request) -> Response:
        """Sign in."""
        credentials = parse(CredentialsSerializer, request)
        with throttled_guess(request._request, account_target(credentials["username"])):
            user = auth.authenticate(request._request, **credentials)
            if not isinstance(user, User):
                raise serializers.ValidationError("The name or the password is wrong.")
        return sign_in(request, user)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Sign out."""
        auth.logout(request._request)
        return Response(status=204, headers={"Clear-Site-Data": '"cache"'})


class SetupView(OpenView):
    @extend_schema(request=SetupSerializer, responses={201: SessionSerializer})
    def post(self, request: Request) -> Response:
        """Create the administrator with the token printed at the first start."""
        body = parse(SetupSerializer, request)
        user = create_administrator(body["token"], body["username"], body["password"])
        return sign_in(request, user, 201)
