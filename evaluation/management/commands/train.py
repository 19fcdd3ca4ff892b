from evaluation import training
from evaluation.management.base import CorpusCommand


class Command(CorpusCommand):
    help = "Rebuild the detectors and the other arrays that ship in the package."
    package, entry = training, "train"
