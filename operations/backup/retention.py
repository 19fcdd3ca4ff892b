"""Which of a backup's databases are worth their room."""

from collections.abc import Iterable
from datetime import datetime

LATEST, DAYS, WEEKS, MONTHS = 5, 30, 13, 12
_PERIODS = {"%Y-%m-%d": DAYS, "%G-%V": WEEKS, "%Y-%m": MONTHS}


def worth_keeping(times: Iterable[datetime]) -> set[datetime]:
    """The latest few, and the last of each day, week and month.

    Only periods that have a backup count, so neither a long pause nor many runs push history out.
    """
    in_order = sorted(times)
    kept = set(in_order[-LATEST:])
    for period, count in _PERIODS.items():
        last_of_each = {time.strftime(period): time for time in in_order}
        kept.update(list(last_of_each.values())[-count:])
    return kept
