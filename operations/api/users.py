"""Accounts and quotas. An administrator manages users, but cannot see their photos."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.session import UserSerializer
from accounts.devices import sign_out_everywhere
from accounts.models import User
from accounts.passwords import reset_path
from accounts.users import create_user
from albums.photos.quota import used_bytes
from common.serializers import Strict, parse
from common.views import AdministratorView, UserView


class UsageSerializer(serializers.Serializer):
    used_bytes = serializers.SerializerMethodField()
    quota_bytes = serializers.IntegerField(allow_null=True)

    def get_used_bytes(self, user: User) -> int:
        return used_bytes(user)


class AccountSerializer(UserSerializer, UsageSerializer):
    is_active = serializers.BooleanField()


class NewAccountSerializer(Strict):
    username = serializers.CharField(max_length=200)


class AccountChangeSerializer(Strict):
    is_admin = serializers.BooleanField()
    is_active = serializers.BooleanField()
    quota_bytes = serializers.IntegerField(min_value=0, max_value=2**53, allow_null=True)


class ResetLinkSerializer(serializers.Serializer):
    path = serializers.CharField(help_text="Where the user chooses a password.")


class UsageView(UserView):
    @extend_schema(responses=UsageSerializer)
    def get(self, request: Request) -> Response:
        """How much your files take, and your quota."""
        return Response(UsageSerializer(self.user).data)


class UsersView(AdministratorView):
    @extend_schema(responses=AccountSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Every account, with its usage and quota."""
        return Response(AccountSerializer(User.objects.order_by("joined_at"), many=True).data)

    @extend_schema(request=NewAccountSerializer, responses={201: AccountSerializer})
    def post(self, request: Request) -> Response:
        """Add a user, who then chooses a password through a reset link."""
        user = create_user(parse(NewAccountSerializer, request)["username"], None)
        return Response(AccountSerializer(user).data, 201)


class AccountView(AdministratorView):
    @extend_schema(request=AccountChangeSerializer, responses=AccountSerializer)
    def patch(self, request: Request, user_id: UUID) -> Response:
        """Disabling a user ends their access and their shares, and keeps their photos."""
        user = get_object_or_404(User, id=user_id)
        changes = parse(AccountChangeSerializer, request, partial=True)
        for name, value in changes.items():
            setattr(user, name, value)
        if user == self.user and not (user.is_admin and user.is_active):
            raise serializers.ValidationError("Only another administrator can do this to you.")
        user.save(update_fields=changes)
        if not user.is_active:
            sign_out_everywhere(user)
        return Response(AccountSerializer(user).data)


class ResetLinkView(AdministratorView):
    @extend_schema(request=None, responses=ResetLinkSerializer)
    def post(self, request: Request, user_id: UUID) -> Response:
        """Make a link at which the user chooses a new password. Earlier links stop working."""
        return Response({"path": reset_path(get_object_or_404(User, id=user_id))})
