"""Where the prepared model lives, and the terms that its modules share."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

# Raise this whenever the graphs or the shipped ranges change the outputs by more than rounding.
MODEL_VERSION = "siglip2-b16-224-v1"

VISION_GRAPH = "vision.onnx"
TEXT_GRAPH = "text.onnx"
TOKEN_TABLE = "tokens.npy"
TOKENIZER = "tokenizer.model"

Precision = Literal["int8", "float32"]
OnProgress = Callable[[str, int, int], None]


class ModelUnavailable(Exception):
    """The model cannot be had now. The message tells the user why."""


def prepared_folder(models: Path, precision: Precision = "int8") -> Path:
    return models / f"{MODEL_VERSION}-{precision}"
