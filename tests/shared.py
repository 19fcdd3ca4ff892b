"""Real photos and labels live beside the checkout; tests that need them skip without them."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"
PHOTOS = SHARED / "photos"
CAMERA_FILES = SHARED / "camera-files"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason=f"no sample photos at {SHARED}")
