"""Undoing an act. That is an edit too, so undoing it is a redo."""

from uuid import UUID

from django.shortcuts import get_object_or_404

from accounts.models import User
from albums.duplicates.merging import merge_photos
from albums.editing.history.log import set_undone
from albums.editing.models import Edit


def undo_edit(user: User, edit_id: UUID) -> Edit:
    """Safe to repeat: an act is undone once, however often this is asked."""
    edit = get_object_or_404(Edit, user=user, id=edit_id)
    act, redoing = edit.of or edit, edit.undid
    if redoing and act.merge:
        # Anew, since the keeper must still be readable, and its clip is gone.
        return merge_photos(user, UUID(act.merge["keep"]), [UUID(id) for id in act.merge["ids"]])
    set_undone(act, not redoing)
    return Edit.objects.create(user=user, of=act, undid=not redoing)
