import importlib
import pkgutil
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import rich.table
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from rich.console import Console

from evaluation.metrics import Table
from evaluation.report import cell_text
from indexing.siglip2.prepare import ModelUnavailable, prepare


def print_table(table: Table) -> None:
    shown = rich.table.Table(*table.columns, title=table.title, caption=table.note)
    for row in table.rows:
        shown.add_row(*map(cell_text, row))
    Console(markup=False, emoji=False).print(shown)


class CorpusCommand(BaseCommand):
    """Calls `entry(shared, models)` in the chosen modules of a package."""

    requires_system_checks = []
    package: ModuleType
    entry: str
    last: tuple[str, ...] = ()
    """The parts that build on what the others make."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("parts", nargs="*", metavar="PART", help="by default, all of them")
        parser.add_argument(
            "--shared",
            type=Path,
            default=settings.CODE_DIR.parent / "shared",
            help="the folder with photos/ and queries.json",
        )

    def results(self, parts: list[str], shared: Path) -> Iterator[Any]:
        return (entry(shared, settings.MODELS_DIR) for entry in self.chosen(parts, shared))

    def chosen(self, parts: list[str], shared: Path) -> list[Callable[..., Any]]:
        known = self._parts()
        if unknown := set(parts) - set(known):
            raise CommandError(f"No part is called {min(unknown)}. There are: {', '.join(known)}")
        if not (shared / "queries.json").is_file():
            raise CommandError(f"{shared} has no queries.json. Name the folder with --shared.")
        self.prepare_model()
        return [known[part] for part in sorted(parts or known, key=lambda part: part in self.last)]

    def prepare_model(self) -> None:
        try:
            prepare(settings.MODELS_DIR)
        except ModelUnavailable as error:
            raise CommandError(error) from error

    def _parts(self) -> dict[str, Any]:
        names = [module.name for module in pkgutil.iter_modules(self.package.__path__)]
        modules = {n: importlib.import_module(f"{self.package.__name__}.{n}") for n in names}
        return {n: getattr(m, self.entry) for n, m in modules.items() if hasattr(m, self.entry)}
