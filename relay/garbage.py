"""Collects cyclic garbage on the relay's own schedule, since every table waits meanwhile.

Python counts objects made less objects freed. A move frees as many as it makes, so by that count the young objects of
thousands of tables pile up unseen, and are then all walked at once.
"""

import gc
import sys

MANY_SOCKETS = 1000


class Collector:
    def __init__(self) -> None:
        self.closed_sockets = 0  # Since the last walk. Each leaves a cycle inside aiohttp.
        self._blocks = sys.getallocatedblocks()

    async def collect_young(self) -> None:
        gc.collect(1)

    def pass_over_young(self) -> None:
        """For a log that is being read, which is all there to stay. This makes everything old without walking it."""
        gc.freeze()
        gc.unfreeze()

    async def collect_old(self) -> None:
        """Once memory has grown by half while sockets came and went. Even counting it walks the heap, so call seldom.

        Walking all takes long, and is of no use when the growth is a restarted relay filling up again.
        """
        if self.closed_sockets < MANY_SOCKETS:
            self._blocks = sys.getallocatedblocks()
        elif sys.getallocatedblocks() > 1.5 * self._blocks:
            gc.collect()
            self.closed_sockets = 0
