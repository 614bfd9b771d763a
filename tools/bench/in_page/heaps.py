"""What Python holds, in the page or in its worker."""

import gc
from importlib import import_module


def in_the_worker() -> tuple[int, int]:
    """One cache takes many games to fill to its bound. Its objects are not counted, though their memory is."""
    import_module("game.ai.features").survey.cache_clear()
    return _objects_and_bytes()


async def in_the_page() -> tuple[int, int]:
    return _objects_and_bytes()


def _objects_and_bytes() -> tuple[int, int]:
    gc.collect()
    return len(gc.get_objects()), import_module("pyodide_js")._module.HEAP8.length
