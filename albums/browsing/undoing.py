"""Undoing an edit or a merge. That is an edit too, so undoing it is a redo."""

from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404

from accounts.models import User
from albums.browsing.edits import apply_details
from albums.browsing.merging import merge_photos, unmerge_photos
from albums.browsing.models import Edit
from albums.visibility import own_photos


def undo_edit(user: User, edit_id: UUID) -> Edit:
    edit = get_object_or_404(Edit, user=user, id=edit_id)
    if not edit.merge:
        return _put_back(user, edit)
    keep = UUID(edit.merge["keep"])
    if "gains" not in edit.merge:
        return merge_photos(user, keep, [UUID(id) for id in edit.merge["restored"]])
    with transaction.atomic():
        undone = _put_back(user, edit)
        if restored := unmerge_photos(user, keep, edit.merge["gains"]):
            undone.merge = {"keep": keep, "restored": restored}
            undone.save(update_fields=["merge"])
    return undone


def _put_back(user: User, edit: Edit) -> Edit:
    turning = any("rotation" in details for details in edit.before.values())
    photos = own_photos(user).filter(id__in=list(edit.before))
    return apply_details(user, photos, lambda photo: edit.before[str(photo.id)], turning)
