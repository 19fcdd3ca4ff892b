from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from albums.editing.album_acts import undo_act
from albums.sharing.models import Act
from common.views import UserView

UNDO_HEADER = OpenApiParameter(
    "Tessera-Undo",
    UUID,
    OpenApiParameter.HEADER,
    description="For `POST albums/undo/{act_id}`. Absent if nothing changed.",
    response=True,
)


def with_undo(reply: Response, act: Act) -> Response:
    if act.changes:
        reply[UNDO_HEADER.name] = str(act.id)
    return reply


class UndoView(UserView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, act_id: UUID) -> Response:
        """Take back what one of your requests of the last ten minutes changed in an album."""
        undo_act(self.user, act_id)
        return Response(status=204)
