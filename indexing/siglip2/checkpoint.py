"""Google's published files: finding them, downloading them and reading their tensors."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from huggingface_hub import get_session, hf_hub_url, try_to_load_from_cache
from huggingface_hub.utils import httpx
from safetensors import safe_open

from indexing.siglip2.files import ModelUnavailable, OnProgress

REPOSITORY = "google/siglip2-base-patch16-224"
REVISION = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
_TIMEOUT = httpx.Timeout(60, connect=10)


@dataclass(frozen=True)
class PublishedFile:
    name: str
    size: int
    sha256: str

    def is_at(self, path: Path) -> bool:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


TOKENIZER = PublishedFile(
    "tokenizer.model",
    4_241_003,
    "61a7b147390c64585d6c3543dd6fc636906c9af3865a5548f27f31aee1d4c8e2",
)
WEIGHTS = PublishedFile(
    "model.safetensors",
    1_500_800_904,
    "612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b",
)


@dataclass(frozen=True)
class Checkpoint:
    tokenizer: Path
    weights: Path

    def tensor(self, name: str, rows: slice = slice(None)) -> np.ndarray:
        # Opened for each tensor, so that the pages already read do not stay in memory.
        with safe_open(self.weights, "np") as file:
            return file.get_slice(name)[rows]


def from_folder(folder: Path) -> Checkpoint:
    for file in (TOKENIZER, WEIGHTS):
        if not file.is_at(folder / file.name):
            raise ModelUnavailable(
                f"{folder / file.name} is missing, incomplete or from another model. "
                f"Copy it from https://huggingface.co/{REPOSITORY}."
            )
    return Checkpoint(folder / TOKENIZER.name, folder / WEIGHTS.name)


def fetch(downloads: Path, on_progress: OnProgress) -> Checkpoint:
    """The checkpoint from the user's Hugging Face cache, or else downloaded into `downloads`."""
    total = TOKENIZER.size + WEIGHTS.size
    return Checkpoint(
        _fetch_file(TOKENIZER, downloads, lambda done: on_progress("downloading", done, total)),
        _fetch_file(
            WEIGHTS,
            downloads,
            lambda done: on_progress("downloading", TOKENIZER.size + done, total),
        ),
    )


def _fetch_file(file: PublishedFile, downloads: Path, on_bytes: Callable[[int], None]) -> Path:
    cached = try_to_load_from_cache(REPOSITORY, file.name, revision=REVISION)
    if isinstance(cached, str) and file.is_at(Path(cached)):
        return Path(cached)
    path = downloads / file.name
    downloads.mkdir(parents=True, exist_ok=True)
    path.touch()
    try:
        if path.stat().st_size < file.size:
            _resume(hf_hub_url(REPOSITORY, file.name, revision=REVISION), path, on_bytes)
    except (httpx.HTTPError, ConnectionError) as error:
        raise ModelUnavailable(f"The model could not be downloaded: {error}") from error
    if not file.is_at(path):
        path.unlink()
        raise ModelUnavailable(f"The model's {file.name} arrived damaged, and was discarded.")
    return path


def _resume(url: str, path: Path, on_bytes: Callable[[int], None]) -> None:
    """Append what `path` lacks. The hub's own client starts anew after an interruption."""
    headers = {"Range": f"bytes={path.stat().st_size}-", "Accept-Encoding": "identity"}
    with get_session().stream("GET", url, headers=headers, timeout=_TIMEOUT) as reply:
        reply.raise_for_status()
        with path.open("ab" if reply.status_code == httpx.codes.PARTIAL_CONTENT else "wb") as file:
            for chunk in reply.iter_bytes(4 << 20):
                file.write(chunk)
                on_bytes(file.tell())
