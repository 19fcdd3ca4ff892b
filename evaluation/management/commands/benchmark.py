import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from evaluation import speed
from evaluation.management.base import CorpusCommand, print_table
from evaluation.speed.bench import Bench


class Command(CorpusCommand):
    help = "Time Tessera beside its peers, in scratch libraries. Run it on an idle machine."
    package, entry, last = speed, "measure", ("growth",)

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--photos", type=int, default=100_000, help="in the large library")
        parser.add_argument("--files", type=int, default=300, help="in an import")
        parser.add_argument(
            "--pgvector", type=Path, metavar="DIR", help="the bin of a PostgreSQL that has pgvector"
        )

    def handle(self, *, parts: list[str], shared: Path, **options: Any) -> None:
        with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
            sizes = options["photos"], options["files"]
            bench = Bench(
                shared, settings.MODELS_DIR, Path(folder), cleanup, *sizes, options["pgvector"]
            )
            for measure in self.chosen(parts, shared):
                for table in measure(bench):
                    print_table(table)
