import os
from collections.abc import Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import rich.progress
from django.conf import settings
from django.core.management import CommandError, CommandParser

from evaluation import quality
from evaluation.folder import UnsuitableFolder, evaluate_folder, event_files
from evaluation.management.base import CorpusCommand, print_table
from evaluation.metrics import Table
from evaluation.report import html_report


class Command(CorpusCommand):
    help = "Measure search quality on labelled photos, with baselines in the same run."
    package, entry = quality, "run"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--report", type=Path, metavar="FILE.html", help="also write the tables, with plots"
        )
        parser.add_argument(
            "--folder",
            type=Path,
            metavar="DIR",
            help="score your own photos instead, from one subfolder for each event",
        )

    def handle(
        self,
        *,
        parts: list[str],
        shared: Path,
        report: Path | None,
        folder: Path | None,
        **options: Any,
    ) -> None:
        if folder and parts:
            raise CommandError("Name either parts or a --folder, not both.")
        if report and report.suffix.lower() not in (".html", ".htm"):
            raise CommandError("The report's name must end in .html.")
        if report and (report.is_dir() or not os.access(report.parent, os.W_OK)):
            raise CommandError(f"The report cannot be written to {report}.")
        tables = self._own(folder) if folder else chain.from_iterable(self.results(parts, shared))
        finished = []
        for table in tables:
            print_table(table)
            finished.append(table)
            if report:  # After each table, so that a long run that is cut short leaves a report.
                report.write_text(html_report(finished), encoding="utf-8")

    def _own(self, folder: Path) -> Iterable[Table]:
        try:
            event_files(folder)  # Refuse a wrong folder before the model is downloaded.
            self.prepare_model()
            progress = partial(rich.progress.track, description="Reading", transient=True)
            return evaluate_folder(folder, settings.MODELS_DIR, progress)
        except UnsuitableFolder as error:
            raise CommandError(error) from error
