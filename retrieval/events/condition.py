"""What an event has left to learn from, once photos have been put away or deleted."""

from uuid import UUID

from accounts.models import User
from albums.visibility import ON_SHOW, own_photos, visible_photos
from indexing.store import current_version
from retrieval.events.tree import EventTree
from retrieval.models import Event, EventLabel


def is_taught(tree: EventTree, event: Event) -> bool:
    """Whether it, or an event under it, has a built-in meaning or an example."""
    branch = tree.branch(event)

    def taught_by(teacher: User) -> bool:
        labels = EventLabel.objects.filter(event__in=branch, user=teacher, belongs=True)
        return visible_photos(teacher).filter(id__in=labels.values("photo")).exists()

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
    if not (count := own_photos(user).filter(id__in=confirmed).exclude(ON_SHOW).count()):
        return ""
    return (
        f"{count} of your examples {'is' if count == 1 else 'are'} hidden or in the trash. "
        "Such photos teach it until they are deleted for good."
    )
