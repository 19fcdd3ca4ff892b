"""Discovery as background work."""

from typing import Any

from albums.jobs.job_queue import SubjectJobKind
from indexing.stored_rows import current_version
from retrieval.icons.models import DiscoveryRun


def _discover(run: DiscoveryRun) -> None:
    # scikit-learn is too heavy to import at start-up.
    from retrieval.discovery.patterns import find_patterns

    find_patterns(run)


DISCOVER = SubjectJobKind(
    "discovery",
    _discover,
    window=2,
    queue="slow",
    subjects=DiscoveryRun.objects.all,
    title=lambda run: ", ".join(group["name"] for group in run.groups if group["name"]),
)


def request_unfinished_discoveries(**_: Any) -> None:
    """A new index makes work too, and so it is looked for at every sweep."""
    if DiscoveryRun.objects.exists():
        DISCOVER.request_missing(DiscoveryRun.objects.exclude(version=current_version()))
