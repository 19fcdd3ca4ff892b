"""Real snapshots of known subjects, chosen by their public captions."""

import json
import re
from functools import cache

from tests.shared import PHOTOS

SUBJECTS = {"beach": r"beach", "snow": r"\bsnow", "bicycle": r"bike|bicycl"}


@cache
def snapshots(subject, count):
    """The photos whose captions agree most on this subject, and name no other."""
    captions = json.loads((PHOTOS / "everyday/captions.json").read_text())

    def votes(name, about):
        return sum(bool(re.search(SUBJECTS[about], line.lower())) for line in captions[name])

    only = [
        n for n in captions if not any(votes(n, other) for other in SUBJECTS.keys() - {subject})
    ]
    best = sorted(only, key=lambda name: (-votes(name, subject), name))[:count]
    return [PHOTOS / "everyday/images" / name for name in best]
