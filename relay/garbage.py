"""Collects cyclic garbage on the relay's own schedule, since every table waits meanwhile.

Python counts objects made less objects freed. A move frees as many as it makes, so by that count the young objects of
thousands of tables pile up unseen, and are then all walked at once.
"""

import gc
import sys


class Collector:
    def __init__(self) -> None:
        self._blocks = sys.getallocatedblocks()

    async def collect(self) -> None:
        """The young objects, or all of them once memory has grown by half."""
        if sys.getallocatedblocks() < 1.5 * self._blocks:
            gc.collect(1)
        else:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
