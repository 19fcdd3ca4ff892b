from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from albums.api.album_serializers import RelativeSerializer
from albums.sharing import reactions
from common.serializers import Strict, parse
from common.views import UserView


class NewCommentSerializer(Strict):
    text = serializers.CharField(max_length=5000)


class CommentSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    author = RelativeSerializer()
    text = serializers.CharField()
    at = serializers.DateTimeField()
    removable = serializers.BooleanField()


class ReactionsSerializer(serializers.Serializer):
    owner = RelativeSerializer(help_text="Of the photo.")
    also_with = serializers.ListField(
        child=serializers.CharField(),
        help_text="Others who share this file, and get your reaction.",
    )
    likes = RelativeSerializer(many=True)
    comments = CommentSerializer(many=True)


def reactions_reply(user: User, photo_id: UUID, status: int = 200) -> Response:
    return Response(ReactionsSerializer(reactions.reactions_to(user, photo_id)).data, status)


class CommentsView(UserView):
    @extend_schema(responses=ReactionsSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A photo's comments and likes."""
        return reactions_reply(self.user, id)

    @extend_schema(request=NewCommentSerializer, responses={201: ReactionsSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Comment on a photo that you can see."""
        reactions.add_comment(self.user, id, **parse(NewCommentSerializer, request))
        return reactions_reply(self.user, id, 201)


class CommentView(UserView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, comment_id: UUID) -> Response:
        """Your own comment, or any on your own photo."""
        reactions.delete_comment(self.user, comment_id)
        return Response(status=204)


class LikeView(UserView):
    @extend_schema(request=None, responses=ReactionsSerializer)
    def put(self, request: Request, id: UUID) -> Response:
        """Like a photo."""
        reactions.set_like(self.user, id, True)
        return reactions_reply(self.user, id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Take back your like."""
        reactions.set_like(self.user, id, False)
        return Response(status=204)
