from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.session import OpenView, SessionSerializer, sign_in
from accounts.passwords import set_password, user_to_reset
from accounts.throttle import account_target, throttled_guess
from common.serializers import Strict, parse
from common.views import UserView


class NewPasswordSerializer(Strict):
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


class PasswordChangeSerializer(NewPasswordSerializer):
    current = serializers.CharField(max_length=1000, trim_whitespace=False)


class ResetTokenSerializer(Strict):
    token = serializers.CharField(max_length=200)


class PasswordResetSerializer(ResetTokenSerializer, NewPasswordSerializer):
    pass


class ResetAccountSerializer(serializers.Serializer):
    username = serializers.CharField()


class PasswordView(UserView):
    @extend_schema(request=PasswordChangeSerializer, responses=SessionSerializer)
    def post(self, request: Request) -> Response:
        """Change your password. Your other devices are signed out and your API tokens revoked."""
        body = parse(PasswordChangeSerializer, request)
        with throttled_guess(request._request, account_target(self.user.username)):
            if not self.user.check_password(body["current"]):
                raise serializers.ValidationError("The current password is wrong.")
        set_password(self.user, body["password"])
        return sign_in(request, self.user)


class ResetAccountView(OpenView):
    @extend_schema(request=ResetTokenSerializer, responses=ResetAccountSerializer)
    def post(self, request: Request) -> Response:
        """Whose password a reset link sets. 400 once the link no longer works."""
        user = user_to_reset(**parse(ResetTokenSerializer, request))
        return Response(ResetAccountSerializer(user).data)


class PasswordResetView(OpenView):
    @extend_schema(request=PasswordResetSerializer, responses=SessionSerializer)
    def post(self, request: Request) -> Response:
        """Choose a password with the token of a reset link. It ends all sessions and tokens."""
        body = parse(PasswordResetSerializer, request)
        user = user_to_reset(body["token"])
        set_password(user, body["password"])
        return sign_in(request, user)
