"""Which of a backup's files a run reads again.

Hashes are spread evenly, so they are taken as places on a dial. A hand goes round it at least once
in `ROUND`, and each run reads the files that the hand has passed since the run before.
"""

from datetime import timedelta

ROUND = timedelta(days=28)
# Reading this much takes a moment, and checks a small backup whole at every run.
LEAST_BYTES = 64 * 2**20
_DIAL = 2**256


def next_share(sizes: dict[str, int], hand: int, elapsed: timedelta) -> tuple[set[str], int]:
    """The hashes to read, of those in `sizes`, and where the hand stands afterwards."""
    if not timedelta(0) <= elapsed < ROUND:
        return set(sizes), hand
    step = -(-_DIAL * (elapsed // timedelta.resolution) // (ROUND // timedelta.resolution))
    share, read = set(), 0
    for distance, sha256 in sorted(((int(name, 16) - hand) % _DIAL, name) for name in sizes):
        if distance >= step and read >= LEAST_BYTES:
            break
        share.add(sha256)
        read += sizes[sha256]
        step = max(step, distance + 1)
    return share, (hand + step) % _DIAL
