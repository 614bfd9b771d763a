"""The peer of a time that has no other: a fixed piece of plain Python, timed in the same run."""

import time
from collections import Counter

from tools.bench import Figure

REFERENCE_MS = 34  # The least that it takes on the machine of docs/figures.md, for which the limits are stated.
REPEATS = 15
_samples: list[float] = []  # Of the whole run, since a shared machine changes its speed from second to second.


def yardstick_ms() -> float:
    def once() -> float:
        began = time.process_time()
        Counter(tuple(sorted(f"{number * number:x}")) for number in range(40_000)).most_common()
        return 1000 * (time.process_time() - began)

    _samples.extend(once() for _ in range(REPEATS))
    return min(_samples)


def timed(name: str, value: str, ms: float, limit_ms: float) -> Figure:
    """Holds `ms` to `limit_ms` as ratios to the yardstick, so that a slower machine is allowed longer."""
    ratio, most = ms / yardstick_ms(), limit_ms / REFERENCE_MS
    return Figure(name, f"{value}: {ratio:.2f} yardsticks", f"at most {most:.2f}, for {limit_ms:g} ms", ratio <= most)
