from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.session import CredentialsSerializer, OpenView, SessionSerializer, sign_in
from accounts.models import User
from albums.sharing import households
from common.serializers import Strict, parse
from common.views import UserView


class HouseholdMemberSerializer(serializers.Serializer):
    id = serializers.UUIDField(source="user.id")
    username = serializers.CharField(source="user.username")
    shares_library = serializers.BooleanField()


class InvitationSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    note = serializers.CharField()
    invited_by = serializers.CharField(source="sender.user.username")
    expires_at = serializers.DateTimeField()


class HouseholdSerializer(serializers.Serializer):
    members = HouseholdMemberSerializer(
        many=True, help_text="The head first. Empty if you have none."
    )
    disabled = HouseholdMemberSerializer(
        many=True, help_text="Members who are back, with their shares, once they are enabled."
    )
    invitations = InvitationSerializer(many=True)


class LibrarySharingSerializer(Strict):
    shares_library = serializers.BooleanField(help_text="All but your hidden and trashed photos.")


def household_reply(user: User) -> Response:
    household = {
        "members": households.members_of(user),
        "disabled": households.members_of(user, active=False),
        "invitations": households.invitations_to(user).select_related("sender__user"),
    }
    return Response(HouseholdSerializer(household).data)


class HouseholdView(UserView):
    @extend_schema(responses=HouseholdSerializer)
    def get(self, request: Request) -> Response:
        """Your household's members and open invitations."""
        return household_reply(self.user)

    @extend_schema(request=LibrarySharingSerializer, responses=HouseholdSerializer)
    def put(self, request: Request) -> Response:
        """Share your whole library with the household, or stop."""
        shared = parse(LibrarySharingSerializer, request)["shares_library"]
        households.share_library(self.user, shared)
        return household_reply(self.user)


class MemberView(UserView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, member_id: UUID) -> Response:
        """Leave, with your own id. The head of the household may remove anyone."""
        households.remove_member(self.user, member_id)
        return Response(status=204)


class NewInvitationSerializer(Strict):
    note = serializers.CharField(max_length=100, allow_blank=True, required=False)
    days = serializers.IntegerField(min_value=1, max_value=30, required=False, help_text="Or 7.")


class SentInvitationSerializer(InvitationSerializer):
    token = serializers.CharField(help_text="Shown only now. The link is /join/TOKEN.")


class InvitationsView(UserView):
    @extend_schema(request=NewInvitationSerializer, responses={201: SentInvitationSerializer})
    def post(self, request: Request) -> Response:
        """A link that lets one person in. An administrator's can also create their account."""
        invitation, token = households.invite(self.user, **parse(NewInvitationSerializer, request))
        return Response({**InvitationSerializer(invitation).data, "token": token}, 201)


class InvitationView(UserView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, invitation_id: UUID) -> Response:
        """Withdraw an invitation to your household."""
        get_object_or_404(households.invitations_to(self.user), id=invitation_id).delete()
        return Response(status=204)


class InvitationTokenSerializer(Strict):
    token = serializers.CharField(max_length=200)


class InvitationOfferSerializer(serializers.Serializer):
    invited_by = serializers.CharField()
    creates_account = serializers.BooleanField()


class OfferView(OpenView):
    @extend_schema(request=InvitationTokenSerializer, responses=InvitationOfferSerializer)
    def post(self, request: Request) -> Response:
        """What an invitation offers. 404 once it is used, withdrawn or expired."""
        invitation = households.find_invitation(**parse(InvitationTokenSerializer, request))
        name, creates = invitation.sender.user.username, households.creates_accounts(invitation)
        return Response({"invited_by": name, "creates_account": creates})


class JoinView(UserView):
    @extend_schema(request=InvitationTokenSerializer, responses=HouseholdSerializer)
    def post(self, request: Request) -> Response:
        """Accept an invitation with the account that you have."""
        households.join(self.user, **parse(InvitationTokenSerializer, request))
        return household_reply(self.user)


class NewcomerSerializer(InvitationTokenSerializer, CredentialsSerializer):
    pass


class NewcomerView(OpenView):
    @extend_schema(request=NewcomerSerializer, responses={201: SessionSerializer})
    def post(self, request: Request) -> Response:
        """Accept an administrator's invitation with a new account, and sign in."""
        body = parse(NewcomerSerializer, request)
        user = households.join_as_new_user(body["token"], body["username"], body["password"])
        return sign_in(request, user, 201)
