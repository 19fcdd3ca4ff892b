"""Teaching icons, correcting concepts, and taking either back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from rest_framework.exceptions import ValidationError

from accounts.models import User
from albums.editing.history.log import record
from albums.editing.models import Edit
from albums.visibility import NO_SUCH_PHOTO, ON_SHOW, visible_photos
from common.text import fold
from indexing.vocabulary import LABELS
from retrieval.icons.available_icons import AvailableIcons
from retrieval.icons.box_history import BOXES
from retrieval.icons.crops import stored_box
from retrieval.icons.jobs import send_soon
from retrieval.icons.models import Example, Icon
from retrieval.icons.progress import learn_again
from retrieval.memory import text_encoder

MAX_ICONS = 200
MAX_EXAMPLES = 500
_NEEDS_PARTS = "A combined icon needs at least one part."
_TAKES_NO_PARTS = "An icon taught by boxes takes no parts. Combine it with others instead."

Drawn = Mapping[str, Any]
"""A `photo` id, a `box` on it as displayed, and whether the box `shows` the icon."""


def create_icon(user: User, examples: Sequence[Drawn] = (), **fields: Any) -> Icon:
    _keep_name(fields["name"])
    with transaction.atomic():
        icon = Icon(owner=user, **fields)
        _check(_locked_shelf(user), icon, icon.parts)
        if not icon.parts and not any(example["shows"] for example in examples):
            raise ValidationError("An icon needs a box around what it shows, or else some parts.")
        icon.save()
        for example in examples:
            _add(icon, example)
        send_soon()
    return icon


def change_icon(user: User, icon_id: UUID, **fields: Any) -> Icon:
    if "name" in fields:
        _keep_name(fields["name"])
    with transaction.atomic():
        shelf = _locked_shelf(user)
        icon = shelf.own(icon_id)
        renamed = fields.get("name", icon.name) != icon.name
        if "parts" in fields and bool(fields["parts"]) != bool(icon.parts):
            raise ValidationError(_NEEDS_PARTS if icon.parts else _TAKES_NO_PARTS)
        new_parts = set(fields.get("parts", [])) - set(icon.parts)
        vars(icon).update(fields)
        _check(shelf, icon, new_parts)
        icon.save(update_fields=fields)
        if renamed:
            learn_again(icon.id)
            send_soon()
    return icon


def delete_icon(user: User, icon_id: UUID) -> None:
    Icon.objects.filter(id=AvailableIcons(user).own(icon_id).id).update(deleted_at=timezone.now())


@transaction.atomic
def restore_icon(user: User, icon_id: UUID) -> Icon:
    icon = get_object_or_404(user.icons, id=icon_id, corrects="")
    _check(_locked_shelf(user), icon)
    icon.deleted_at = None
    icon.save(update_fields=["deleted_at"])
    return icon


@transaction.atomic
def add_example(user: User, icon_id: UUID, drawn: Drawn) -> tuple[Example, Edit]:
    return _add(_locked_shelf(user).own(icon_id), drawn)


@transaction.atomic
def correct(user: User, concept: str, **drawn: Any) -> tuple[Example, Edit]:
    _locked_shelf(user)
    icon = user.icons.get_or_create(corrects=concept)[0]
    return _add(icon, drawn | {"shows": False})


def remove_example(user: User, example_id: UUID) -> Edit:
    example = get_object_or_404(Example, id=example_id, icon__owner=user)
    return record(user, [BOXES.erasing(example)])


def examples_of(user: User, icons: Sequence[Icon]) -> QuerySet[Example]:
    """Those on hidden and trashed photos go on teaching, but are not shown."""
    on_show = visible_photos(user).filter(ON_SHOW)
    examples = Example.objects.filter(icon__in=icons, photo__in=on_show)
    return examples.select_related("photo", "icon").order_by("created_at")


def _add(icon: Icon, drawn: Drawn) -> tuple[Example, Edit]:
    if icon.parts:
        raise ValidationError("An icon made of parts takes no boxes. Teach its parts instead.")
    if (photo := visible_photos(icon.owner).filter(id=drawn["photo"]).first()) is None:
        raise ValidationError(NO_SUCH_PHOTO)
    box = stored_box(drawn["box"], photo)
    same = [example for example in icon.examples.filter(photo=photo) if example.box == box]
    if icon.examples.count() - len(same) >= MAX_EXAMPLES:
        raise ValidationError(f"An icon has at most {MAX_EXAMPLES} boxes. Remove some first.")
    new = Example(icon=icon, photo=photo, box=box, shows=drawn["shows"], created_at=timezone.now())
    return new, record(icon.owner, [*map(BOXES.erasing, same), BOXES.drawing(new)])


def _check(shelf: AvailableIcons, icon: Icon, new_parts: Iterable[str] = ()) -> None:
    """A part that it had before may stay though it is deleted, since it may yet be restored."""
    others = [other for other in shelf if other.owner_id == icon.owner_id and other.id != icon.id]
    if len(others) >= MAX_ICONS:
        raise ValidationError(f"You have {MAX_ICONS} icons, which is the limit.")
    if any(fold(other.name) == fold(icon.name) for other in others):
        raise ValidationError(f"You already have an icon called “{icon.name}”.")
    if icon.parts and icon.parent:
        raise ValidationError("An icon made of parts cannot also sit under a parent.")
    possible = {*LABELS, *(str(other.id) for other in others if not other.parts)}
    if not possible.issuperset(new_parts):
        raise ValidationError("A part is a built-in icon, or one that you have taught by boxes.")


def _locked_shelf(user: User) -> AvailableIcons:
    User.objects.select_for_update().get(id=user.id)
    return AvailableIcons(user)


def _keep_name(name: str) -> None:
    """The web process has the text model, so the worker need not load it too."""
    if not text_encoder.why_no_words():
        text_encoder.kept_direction(name.lower())
