import gc
import sys
import weakref

from relay.garbage import MANY_SOCKETS, Collector


class Knot:
    def __init__(self):
        self.itself = self


async def test_young_cycles_go_at_once_and_old_ones_when_memory_has_grown_while_sockets_came_and_went():
    collector, old = Collector(), Knot()
    gc.disable()
    try:
        await collector.collect_young()
        young, old = weakref.ref(Knot()), weakref.ref(old)
        await collector.collect_young()
        await collector.collect_old()
        assert young() is None and old() is not None
        _ballast = [object() for _ in range(sys.getallocatedblocks())]
        await collector.collect_old()
        assert old() is not None
        collector.closed_sockets = MANY_SOCKETS
        _more = [object() for _ in _ballast * 2]
        await collector.collect_old()
        assert old() is None
    finally:
        gc.enable()
