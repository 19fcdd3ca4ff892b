"""Encoding a phrase that has not been seen before."""

from evaluation import corpus
from evaluation.metrics import Table
from evaluation.speed.bench import Bench, median_ms
from indexing.siglip2.files import Precision
from indexing.siglip2.prepare import prepare
from indexing.siglip2.text import TextTower


def measure(bench: Bench) -> list[Table]:
    captions = (five[0] for five in corpus.captions(bench.shared))

    def encoding_ms(precision: Precision) -> float:
        prepare(bench.models, precision=precision)
        tower = TextTower(bench.models, precision=precision)
        return median_ms(lambda: tower.encode([next(captions)]))

    plain, ours = encoding_ms("float32"), encoding_ms("int8")
    columns = ("fp32 ms", "Tessera ms", "Times faster", "Target")
    return [Table("Encoding a phrase on one core", columns, [(plain, ours, plain / ours, "2 ×")])]
