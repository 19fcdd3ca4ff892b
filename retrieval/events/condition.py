"""What an event has left to learn from, once photos have been put away or deleted."""

from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.models import User
from albums.editing.models import Merger
from albums.models import Photo
from albums.visibility import ON_SHOW, Circle, circle_of
from indexing.stored_rows import current_version
from retrieval.events.tree import EventTree
from retrieval.models import Event, EventLabel


def teaching_photos(circle: Circle) -> QuerySet[Photo]:
    """Hidden and trashed photos go on teaching. A merged duplicate has handed its answers on."""
    merged = Q(trashed_at__isnull=False, id__in=Merger.objects.values("gone"))
    return circle.visible().exclude(merged)


def is_taught(tree: EventTree, event: Event) -> bool:
    """Whether it, or an event under it, has a built-in meaning or an example."""
    branch = tree.branch(event)

    def taught_by(teacher: User) -> bool:
        labels = EventLabel.objects.filter(event__in=branch, user=teacher, belongs=True)
        return teaching_photos(circle_of(teacher)).filter(id__in=labels.values("photo")).exists()

    return any(one.built_in for one in branch) or any(map(taught_by, {event.owner, tree.user}))


def event_notice(user: User, event_id: UUID) -> str:
    """Of a relative's examples it tells only whether there are any."""
    tree = EventTree(user)
    event = tree.get(event_id)
    if not is_taught(tree, event):
        outcome = "goes by its name alone" if current_version().knows_words else "finds nothing"
        why = "Photos stop teaching it when they are deleted for good or no longer shared."
        return f"It has no example photos, so it {outcome}. {why}"
    confirmed = event.labels.filter(user=user, belongs=True).values("photo")
    put_away = teaching_photos(tree.circle).filter(id__in=confirmed).exclude(ON_SHOW)
    if not (count := put_away.count()):
        return ""
    return (
        f"{count} of your examples {'is' if count == 1 else 'are'} hidden or in the trash. "
        "Such photos teach it until they are deleted for good."
    )
