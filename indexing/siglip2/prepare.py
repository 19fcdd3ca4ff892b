"""Making the model ready on first use. Light to import: the heavy parts load only when needed."""

import os
import shutil
from pathlib import Path

from filelock import FileLock

from indexing.siglip2.files import ModelUnavailable, OnProgress, Precision, prepared_folder

__all__ = ["ModelUnavailable", "is_ready", "prepare"]


def is_ready(models: Path, precision: Precision = "int8") -> bool:
    return prepared_folder(models, precision).is_dir()


def prepare(
    models: Path,
    on_progress: OnProgress = lambda stage, done, total: None,
    source: Path | None = None,
    precision: Precision = "int8",
) -> None:
    """Download the checkpoint, or take it from the folder `source`, and build both towers.

    `on_progress(stage, done, total)` hears of "downloading" in bytes and "preparing" in steps.
    The prepared folder appears whole or not at all, and a second caller waits for the first.
    """
    if is_ready(models, precision):
        return
    try:
        models.mkdir(parents=True, exist_ok=True)
        with FileLock(models / "prepare.lock"):
            if not is_ready(models, precision):
                _build(models, on_progress, source, precision)
    except OSError as error:
        raise ModelUnavailable(f"The model could not be prepared in {models}: {error}") from error


def _build(
    models: Path, on_progress: OnProgress, source: Path | None, precision: Precision
) -> None:
    from indexing.siglip2 import checkpoint, convert

    downloads, unfinished = models / "download", models / "unfinished"
    files = checkpoint.from_folder(source) if source else checkpoint.fetch(downloads, on_progress)
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir()
    convert.convert(files, unfinished, precision, on_progress)
    for path in unfinished.iterdir():
        with path.open("r+b") as file:
            os.fsync(file.fileno())
    unfinished.rename(prepared_folder(models, precision))
    shutil.rmtree(downloads, ignore_errors=True)
