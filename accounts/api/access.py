"""A user's ways in: signed-in devices and API tokens."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Device
from accounts.tokens import create_token
from common.serializers import Strict, parse
from common.views import UserView

MAX_TOKENS = 100


class DeviceSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    user_agent = serializers.CharField()
    seen_at = serializers.DateTimeField()
    current = serializers.SerializerMethodField()

    def get_current(self, device: Device) -> bool:
        return bool(device.session_id == self.context["session_key"])


class TokenNameSerializer(Strict):
    name = serializers.CharField(max_length=100)


class TokenSerializer(TokenNameSerializer):
    id = serializers.UUIDField()
    created_at = serializers.DateTimeField()


class NewTokenSerializer(TokenSerializer):
    secret = serializers.CharField(help_text="Shown only now.")


class DevicesView(UserView):
    @extend_schema(responses=DeviceSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The browsers in which you are signed in."""
        devices = self.user.devices.order_by("-seen_at")
        context = {"session_key": request.session.session_key}
        return Response(DeviceSerializer(devices, many=True, context=context).data)


class DeviceView(UserView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, device_id: UUID) -> Response:
        """Sign a device out."""
        get_object_or_404(self.user.devices, id=device_id).session.delete()
        return Response(status=204)


class TokensView(UserView):
    @extend_schema(responses=TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your API tokens, without their secrets."""
        return Response(TokenSerializer(self.user.tokens.order_by("created_at"), many=True).data)

    @extend_schema(request=TokenNameSerializer, responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Make an API token. Its secret is shown only now."""
        if self.user.tokens.count() >= MAX_TOKENS:
            raise serializers.ValidationError(
                f"The limit is {MAX_TOKENS} tokens. Revoke one first."
            )
        token, secret = create_token(self.user, parse(TokenNameSerializer, request)["name"])
        return Response({**TokenSerializer(token).data, "secret": secret}, 201)


class TokenView(UserView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, token_id: UUID) -> Response:
        """Revoke a token."""
        get_object_or_404(self.user.tokens, id=token_id).delete()
        return Response(status=204)
