"""Events and search by example, scored on a folder with one subfolder for each event."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from albums.media.read import read_media
from albums.media.types import FileProblem
from evaluation.baselines.colours import hsv_index
from evaluation.comparison import by_colour, by_published_models, by_similarity, compare
from evaluation.indexed import stacked
from evaluation.judgements import DRAWS, Draw
from evaluation.metrics import Table
from indexing.extractors.indexer import load_indexer, model_input
from indexing.row import IndexRow
from indexing.siglip2.text import TextTower
from retrieval.scoring import event_model, phrase_match
from retrieval.scoring.background import SAMPLE_SIZE, Background
from retrieval.scoring.measures import ssr_index

FEWEST_PHOTOS = 4
MOST_PHOTOS = 10_000

Progress = Callable[[Sequence[Path]], Iterable[Path]]


class UnsuitableFolder(Exception):
    """The message says what to change."""


@dataclass(frozen=True)
class _Photos:
    rows: IndexRow
    hsv: np.ndarray
    events: dict[str, np.ndarray]
    """Each event's photos, as (N,) bool. Copies of a photo may put it in several."""
    skipped: list[tuple[str, str]]


def event_files(folder: Path) -> list[Path]:
    """The files at any depth of the folder's subfolders, except hidden ones."""
    if not folder.is_dir():
        raise UnsuitableFolder(f"{folder} is not a folder.")
    files = sorted(
        path
        for path in folder.glob("*/**/*")
        if path.is_file()
        and not any(p.startswith((".", "@")) for p in path.relative_to(folder).parts)
    )
    if len(files) > MOST_PHOTOS:
        raise UnsuitableFolder(f"{folder} has {len(files):,} files. The limit is {MOST_PHOTOS:,}.")
    _need_two({_event(folder, path) for path in files})
    return files


def evaluate_folder(folder: Path, models: Path, progress: Progress = iter) -> list[Table]:
    photos = _read(folder, models, progress)
    events = {
        name: members
        for name, members in photos.events.items()
        if FEWEST_PHOTOS <= members.sum() < len(members)
    }
    _need_two(events)
    embeddings = photos.rows.embedding.astype(np.float32)
    background = Background(np.random.default_rng(0).permutation(embeddings)[:SAMPLE_SIZE])
    encode = TextTower(models).encode
    names = {name: phrase_match.direction(encode, name) for name in events}

    def learnt(name: np.ndarray | None, examples: np.ndarray) -> np.ndarray:
        model = event_model.learn(background, name, embeddings[examples], embeddings[:0])
        return model.evidence(embeddings)

    ten, three = _draws(events, 10), _draws(events, 3)
    taught = [learnt(names[draw.name], draw.examples) for draw in ten]
    by_event = {
        "Tessera, folder name and examples": taught,
        "Tessera, examples alone": [learnt(None, draw.examples) for draw in ten],
        "Tessera, folder name alone": [learnt(names[d.name], d.examples[:0]) for d in ten],
    }
    by_example = {
        "Tessera": [learnt(None, draw.examples) for draw in three],
        "Nearest neighbours of one": [embeddings @ embeddings[d.examples[0]] for d in three],
        "SSR": by_similarity(three, ssr_index(photos.rows.grid)),
    }
    published = by_published_models(ten, photos.rows.grid) | by_colour(ten, photos.hsv)
    each = np.reshape(
        [d.average_precision(s) for d, s in zip(ten, taught, strict=True)], (-1, DRAWS)
    )
    rows = [(n, int(events[n].sum()), float(ap.mean())) for n, ap in zip(events, each, strict=True)]
    note = f"{len(embeddings)} photos. At most half of an event's photos are examples."
    skipped = photos.skipped + [
        (name, f"An event needs at least {FEWEST_PHOTOS} photos, and others to be told from.")
        for name in photos.events
        if name not in events
    ]
    return [
        compare("Your events, from ten examples", ten, by_event | published, note),
        Table("Each of your events", ("Event", "Photos", "mAP"), rows),
        compare("More like three of your photos", three, by_example, note),
        *([Table("Not scored", ("Name", "Why"), skipped)] if skipped else []),
    ]


def _read(folder: Path, models: Path, progress: Progress) -> _Photos:
    files, indexer = event_files(folder), load_indexer("siglip2", models)
    rows: list[IndexRow] = []
    hsv, skipped = [], []
    # A copy of an example would be found without any skill, so each picture counts once.
    numbers: dict[bytes, int] = {}
    events: dict[str, list[int]] = {}
    for path in progress(files):
        try:
            pixels = model_input("siglip2", read_media(path).image)
        except (FileProblem, OSError) as error:
            skipped.append((_printable(path.relative_to(folder)), _printable(error)))
            continue
        number = numbers.setdefault(hashlib.sha256(pixels.tobytes()).digest(), len(numbers))
        events.setdefault(_event(folder, path), []).append(number)
        if number == len(rows):
            rows.append(indexer.index(pixels))
            hsv.append(hsv_index(pixels))
    _need_two(events)
    members = {name: np.isin(np.arange(len(rows)), found) for name, found in events.items()}
    return _Photos(stacked(rows), np.stack(hsv), members, skipped)


def _draws(events: dict[str, np.ndarray], most: int) -> list[Draw]:
    draws = []
    for name, members in events.items():
        for seed in range(DRAWS):
            shuffled = np.random.default_rng(seed).permutation(np.flatnonzero(members))
            examples = shuffled[: min(most, len(shuffled) // 2)]
            draws.append(Draw(name, examples, members, ~np.isin(range(len(members)), examples)))
    return draws


def _event(folder: Path, path: Path) -> str:
    return _printable(path.relative_to(folder).parts[0])


def _printable(name: object) -> str:
    """File names need not be valid UTF-8."""
    return str(name).encode(errors="replace").decode()


def _need_two(events: Iterable[str]) -> None:
    if len(list(events)) < 2:
        raise UnsuitableFolder(
            "The folder needs at least two subfolders, one for each event, "
            f"with at least {FEWEST_PHOTOS} different photos in each."
        )
