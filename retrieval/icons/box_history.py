"""Icons' boxes, as something that an act can change and an undo can take back."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from albums.editing.history.aspect import Aspect, Change, Scope, Values, plain
from albums.editing.history.details import carried_box, existing_photos
from albums.models import Photo
from retrieval.icons.jobs import send_soon
from retrieval.icons.models import Example, Icon
from retrieval.icons.progress import learn_again


class Boxes(Aspect):
    """The subject is an example, and its value is None while it does not exist."""

    name, relation = "box", "icons.Example"

    def drawing(self, example: Example) -> Change:
        return Change(self.name, example.id, "set", _value(example))

    def erasing(self, example: Example) -> Change:
        return Change(self.name, example.id, "set", None)

    def read(self, scope: Scope, subjects: list[UUID]) -> Values:
        examples = Example.objects.filter(id__in=subjects).select_related("icon")
        return dict.fromkeys(subjects) | {example.id: _value(example) for example in examples}

    def write(self, scope: Scope, values: Values) -> None:
        old = Example.objects.filter(id__in=values)
        existed = set(old.values_list("id", flat=True))
        corrections = list(old.exclude(icon__corrects="").values_list("icon", flat=True))
        old.delete()
        for example_id, value in values.items():
            if value and existing_photos([value["photo"]]) and (icon := _icon_of(value)):
                drawn = icon.examples.filter(photo=value["photo"]).values_list("box", flat=True)
                # A box that was erased stays so if the same one has been drawn since.
                if example_id in existed or value["box"] not in drawn:
                    _draw(icon, example_id, value)
        Icon.objects.filter(id__in=corrections, examples=None).delete()
        send_soon()

    def carry(self, keeper: Photo, other: Photo) -> Iterable[Change]:
        """Moved and not copied, so that an icon does not learn one box twice."""
        for example in other.icon_examples.all():
            moved = {"photo": str(keeper.id), "box": carried_box(example.box, keeper, other)}
            move = {"from": {"photo": str(other.id)}, "to": moved}
            yield Change(self.name, example.id, "move", move)


BOXES = Boxes()


def _value(example: Example) -> dict[str, Any]:
    """A concept's corrections are named by the concept, since their icon goes with the last."""
    icon = example.icon
    return {
        "owner": str(icon.owner_id),
        "corrects": icon.corrects,
        "icon": None if icon.corrects else str(icon.id),
        "photo": str(example.photo_id),
        "box": example.box,
        "shows": example.shows,
        "created_at": plain(example.created_at),
    }


def _icon_of(value: dict[str, Any]) -> Icon | None:
    if value["corrects"]:
        return Icon.objects.get_or_create(owner_id=value["owner"], corrects=value["corrects"])[0]
    return Icon.objects.filter(id=value["icon"]).first()


def _draw(icon: Icon, example_id: UUID, value: dict[str, Any]) -> None:
    icon.examples.create(
        id=example_id, photo_id=value["photo"], box=value["box"], shows=value["shows"]
    )
    Example.objects.filter(id=example_id).update(created_at=value["created_at"])
    learn_again(icon.id)
