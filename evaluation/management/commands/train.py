from pathlib import Path
from typing import Any

from evaluation import training
from evaluation.management.base import CorpusCommand


class Command(CorpusCommand):
    help = "Rebuild the detectors and the other arrays that ship in the package."
    package, entry, last = training, "train", ("categories",)

    def handle(self, *, parts: list[str], shared: Path, **options: Any) -> None:
        for _ in self.results(parts, shared):
            self.stdout.write("Done.")
