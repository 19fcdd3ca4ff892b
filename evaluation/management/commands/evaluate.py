import rich.table
from rich.console import Console

from evaluation import quality
from evaluation.management.base import CorpusCommand
from evaluation.metrics import Table


class Command(CorpusCommand):
    help = "Measure search quality on labelled photos, with baselines in the same run."
    package, entry = quality, "run"

    def report(self, result: list[Table]) -> None:
        for table in result:
            shown = rich.table.Table(*table.columns, title=table.title, caption=table.note)
            for row in table.rows:
                shown.add_row(*(f"{v:.3f}" if isinstance(v, float) else str(v) for v in row))
            Console(markup=False).print(shown)
