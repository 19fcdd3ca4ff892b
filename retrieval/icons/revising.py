"""Learning an icon's detector, and taking it through the library without running the model."""

import numpy as np
from django.db import transaction

from albums.visibility import listed_photos, visible_photos
from indexing.learning import teaching
from indexing.learning.teaching import CELLS, Boxes, Library
from indexing.models import IndexVersion
from indexing.stored_rows import as_row, current_version
from retrieval.icons.crops import box_cells
from retrieval.icons.models import Detector, Example, Icon
from retrieval.icons.progress import learn_again
from retrieval.icons.stored_features import read_photos, sample_of, wait_for_indexing
from retrieval.memory import text_encoder
from retrieval.scoring.icon_hints import word_hints
from retrieval.scoring.layout import cell_map

SAMPLE = 400
BATCH = 2000
_AT_ONCE = 250


def advance(icon: Icon) -> None:
    """One step, which is safe to repeat and to run twice at once."""
    version = current_version()
    detector = icon.detectors.filter(version=version, revision=icon.revision).first()
    if detector and detector.ready and _outgrown(detector):
        learn_again(icon.id)
    else:
        _store_batch(detector or _learn(icon, version))


def make_planes(detector: Detector, after: int, most: int) -> tuple[np.ndarray, np.ndarray]:
    """The ids (n,) and planes (49, n) of the next rows."""
    weights = np.frombuffer(detector.weights, np.float32)
    rows = detector.version.rows.order_by("id")
    ids, planes = [np.empty(0, np.int64)], [np.empty((CELLS, 0), np.uint8)]
    for _ in range(0, most, _AT_ONCE):
        found, photos = read_photos(rows.filter(id__gt=after)[:_AT_ONCE])
        if len(found):
            after = int(found[-1])
            ids.append(found)
            planes.append(teaching.planes(weights, photos))
        if len(found) < _AT_ONCE:
            break
    return np.hstack(ids), np.hstack(planes)


def _outgrown(detector: Detector) -> bool:
    enough = 2 * detector.sampled + 1
    return enough <= SAMPLE and len(sample_of(listed_photos(detector.icon.owner), enough)) == enough


def _store_batch(detector: Detector) -> None:
    newest = detector.version.rows.order_by("id").values_list("id", flat=True).last() or 0
    ids, planes = make_planes(detector, detector.reached, BATCH if detector.weights else 0)
    finished = len(ids) < BATCH
    reached = max(int(ids.max(initial=0)), newest if finished else 0)
    with transaction.atomic():
        this = Detector.objects.filter(id=detector.id, reached=detector.reached)
        if not this.update(reached=reached, ready=finished or detector.ready):
            return
        if len(ids):
            detector.batches.create(
                last_row=reached, row_ids=ids.tobytes(), planes=planes.tobytes()
            )
        if finished:
            earlier = detector.icon.detectors.filter(revision__lte=detector.revision)
            earlier.exclude(id=detector.id).delete()


def _learn(icon: Icon, version: IndexVersion) -> Detector:
    seen = icon.examples.filter(photo__in=visible_photos(icon.owner))
    wait_for_indexing(seen.values_list("photo", flat=True))
    examples = list(seen.filter(photo__indexes__version=version).select_related("photo"))
    sample = sample_of(listed_photos(icon.owner), SAMPLE)
    weights = b""
    if any(example.shows or icon.corrects for example in examples):
        learn = _learn_mistake if icon.corrects else _learn_icon
        weights = learn(icon, version, examples, sample).astype(np.float32).tobytes()
    learned = {"weights": weights, "sampled": len(sample)}
    return icon.detectors.get_or_create(version=version, revision=icon.revision, defaults=learned)[
        0
    ]


def _learn_icon(
    icon: Icon, version: IndexVersion, examples: list[Example], sample: list
) -> np.ndarray:
    shown = [example for example in examples if example.shows]
    yes, no = _boxes(version, shown), _boxes(version, [e for e in examples if not e.shows])
    library = _library(version, sample or [example.photo_id for example in examples])
    hints = []
    if version.knows_words:
        name = (
            None if text_encoder.why_no_words() else text_encoder.kept_direction(icon.name.lower())
        )
        hints = word_hints(library, yes, name)
    weights = teaching.learn(library, yes, no, hints)
    for example, score in zip(shown, yes.scores(weights).tolist(), strict=True):
        example.score = score
    Example.objects.bulk_update(shown, ["score"])
    return weights


def _learn_mistake(
    icon: Icon, version: IndexVersion, examples: list[Example], sample: list
) -> np.ndarray:
    corrected = [example.photo_id for example in examples]
    others = sorted(set(sample) - set(corrected) or set(corrected))
    rows = version.rows.filter(photo__in=others + corrected)
    shares = {row.photo_id: cell_map(as_row(row).grid, icon.corrects).ravel() for row in rows}
    boxes = _boxes(version, examples)
    # The mistake is the part of the box where the concept was seen.
    seen = boxes.shares * (np.stack([shares[photo] for photo in corrected]) + 0.01)
    believed = np.stack([shares[photo] for photo in others])
    return teaching.learn_mistake(_library(version, others), believed, Boxes(boxes.photos, seen))


def _library(version: IndexVersion, photo_ids: list) -> Library:
    return Library(read_photos(version.rows.filter(photo__in=photo_ids).order_by("photo_id"))[1])


def _boxes(version: IndexVersion, examples: list[Example]) -> Boxes:
    photo_ids = sorted({example.photo_id for example in examples})
    order = np.array([photo_ids.index(example.photo_id) for example in examples], int)
    shares = [box_cells(example.box, example.photo.rotation) for example in examples]
    return Boxes(_library(version, photo_ids).photos[order], np.reshape(shares, (-1, CELLS)))
