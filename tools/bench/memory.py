"""Whether the page and its worker hold more after fifty games than after the first few."""

import textwrap
from collections.abc import Iterator
from itertools import islice

from playwright.sync_api import Page

from tools.bench import Figure
from tools.bench.player import hurried_page, taps
from tools.browser import reach, run_python

GROWTH_ALLOWED = 0.1  # The match in hand and the history of finished ones vary in size.

PYTHON_HEAPS = """
    import gc, pyodide_js
    gc.collect()
    len(gc.get_objects()), pyodide_js._module.HEAP8.length
"""
# This cache takes many games to fill to its bound. Its objects are not counted, though the memory that they took is.
EMPTY_CACHE = "import game.ai.features; game.ai.features.survey.cache_clear()"
IN_WORKER = "async (source) => (await import(location.href)).python.runPython(source).toJs()"


def run(quick: bool) -> Iterator[Figure]:
    settling, games = (1, 1) if quick else (5, 50)
    with hurried_page() as page:
        ends = (phase for phase in taps(page) if phase.endswith("-over"))
        list(islice(ends, settling))
        before = _held(page)
        list(islice(ends, games))
        after = _held(page)
    for name in before:
        is_flat = after[name] <= before[name] * (1 + GROWTH_ALLOWED)
        value = f"{before[name]:,.0f} after game {settling}, {after[name]:,.0f} after {games} more"
        yield Figure(name, value, f"at most {GROWTH_ALLOWED:.0%} more", is_flat)


def _held(page: Page) -> dict[str, float]:
    reach(page, "move", "done")
    objects, heap = run_python(page, PYTHON_HEAPS)
    worker_objects, worker_heap = page.workers[0].evaluate(IN_WORKER, EMPTY_CACHE + textwrap.dedent(PYTHON_HEAPS))
    devtools = page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    devtools.send("Performance.enable")
    metrics = {metric["name"]: metric["value"] for metric in devtools.send("Performance.getMetrics")["metrics"]}
    return {
        "page: WebAssembly memory, kB": heap / 1e3,
        "page: Python objects": objects,
        "page: JavaScript heap, kB": metrics["JSHeapUsedSize"] / 1e3,
        "page: DOM nodes": metrics["Nodes"],
        "page: event listeners": metrics["JSEventListeners"],
        "worker: WebAssembly memory, kB": worker_heap / 1e3,
        "worker: Python objects": worker_objects,
    }
