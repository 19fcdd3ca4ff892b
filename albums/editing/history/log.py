"""Doing an act and taking it back.

Each step holds what it asked for and the value that it found. To take one back, the later steps on
that value are played again without it. So a later caption wins, a later keyword stays, and a later
rotation still turns the photo.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from albums.editing.history.aspect import Aspect, Change, Scope, Values
from albums.editing.history.details import DETAILS
from albums.editing.history.relations import RELATIONS
from albums.editing.history.verbs import VERBS
from albums.editing.models import Edit, Step
from albums.models import Person, Photo
from common.batches import batches

UNDO_FOR = timedelta(days=7)
ASPECTS: dict[str, Aspect] = {aspect.name: aspect for aspect in (*DETAILS, *RELATIONS)}

Outcome = tuple[Values, list[Step]]
"""The values that differ from the present ones, and the steps to save."""


def register(aspect: Aspect) -> None:
    ASPECTS[aspect.name] = aspect


def record(user: User, changes: Iterable[Change], **fields: Any) -> Edit:
    """Make all of the changes or none. Even one that alters nothing counts against earlier acts."""
    return record_from(user, {None: changes}, **fields)


def record_from(user: User, changes: Mapping[Any, Iterable[Change]], **fields: Any) -> Edit:
    """The keys are the ids of the merged photos, or the person, that the changes come from."""
    edit = Edit(user=user, **fields)
    steps = [
        Step(edit_id=edit.id, source=source, **change._asdict())
        for source, some in changes.items()
        for change in some
    ]

    def save(played: list[Step]) -> None:
        edit.save(force_insert=True)
        Step.objects.bulk_create(played, batch_size=1000)

    _carry_out(steps, _play, save)
    return edit


def set_undone(edit: Edit, undone: bool) -> None:
    """What came from a photo or person since deleted has nowhere to go back to, and stays."""
    sources = (Exists(model.objects.filter(id=OuterRef("source"))) for model in (Photo, Person))
    steps = edit.steps.filter(Q(*sources, source=None, _connector=Q.OR))

    def save(replayed: list[Step]) -> None:
        Step.objects.bulk_update(replayed, ["before"], batch_size=200)
        steps.update(undone=undone)

    _carry_out(list(steps.only("aspect", "subject")), partial(_replay, undone), save)


def forget_old_edits(**_: Any) -> None:
    Edit.objects.filter(made_at__lt=timezone.now() - UNDO_FOR).delete()


def _carry_out(
    steps: list[Step],
    plan: Callable[[str, list[Step]], Outcome],
    save: Callable[[list[Step]], None],
) -> None:
    by_aspect = defaultdict(list)
    for step in steps:
        by_aspect[step.aspect].append(step)
    writers = {}
    for name, some in by_aspect.items():
        aspect, _ = _named(name)
        writers[name] = aspect.writer(plan(name, some)[0] if aspect.slow else {})
    with transaction.atomic():
        for ids in batches(sorted({step.subject for step in steps})):
            list(_locked(ids))
        to_save = []
        for name, some in by_aspect.items():
            values, planned = plan(name, some)
            to_save += planned
            for ids in batches(values):
                writers[name](_named(name)[1], {subject: values[subject] for subject in ids})
        save(to_save)


def _play(name: str, steps: list[Step]) -> Outcome:
    present = _read(name, steps)
    values = dict(present)
    steps = [step for step in steps if step.subject in present]
    for step in steps:
        step.before = values[step.subject]
        values[step.subject] = _result(step)
    return _differing(values, present), steps


def _replay(undone: bool, name: str, steps: list[Step]) -> Outcome:
    aspect, present = _named(name)[0], _read(name, steps)
    switching = {step.id for step in steps}
    # For each subject, the value so far as it came about, and as it is to be.
    was: Values = {}
    wanted: Values = {}
    altered = []
    for ids in batches(present):
        since = Step.objects.filter(aspect=name, subject__in=ids, id__gte=min(switching))
        for step in since.order_by("id"):
            subject, before = step.subject, step.before
            if subject in was:
                before = aspect.reconcile(was[subject], before, wanted[subject])
            was[subject] = _result(step)
            if before != step.before:
                step.before = before
                altered.append(step)
            if step.id in switching:
                step.undone = undone
            wanted[subject] = _result(step)
    values = {id: aspect.reconcile(was[id], present[id], wanted[id]) for id in was}
    return _differing(values, present), altered


def _result(step: Step) -> Any:
    return step.before if step.undone else VERBS[step.verb](step.before, step.argument)


def _read(name: str, steps: list[Step]) -> Values:
    aspect, scope = _named(name)
    parts = (aspect.read(scope, ids) for ids in batches(step.subject for step in steps))
    return {subject: value for part in parts for subject, value in part.items()}


def _differing(values: Values, present: Values) -> Values:
    return {subject: value for subject, value in values.items() if value != present[subject]}


def _named(name: str) -> tuple[Aspect, Scope]:
    first, *scope = name.split("/")
    return ASPECTS[first], scope


def _locked(ids: list[UUID]) -> QuerySet[Photo, Any]:
    photos = Photo.objects.filter(id__in=ids).order_by("id")
    return photos.select_for_update(no_key=True).values_list("id")
