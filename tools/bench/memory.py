"""Whether the page and its worker hold more after fifty games than after the first few."""

from collections.abc import Iterator
from itertools import islice

from playwright.sync_api import Page

from tools.bench import Figure
from tools.bench.in_page import run_in_page, run_in_worker
from tools.bench.player import hurried_page, taps
from tools.browser import reach

GROWTH_ALLOWED = 0.1  # The match in hand and the history of finished ones vary in size.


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
    objects, heap = run_in_page(page, "heaps.in_the_page")
    worker_objects, worker_heap = run_in_worker(page, "heaps.in_the_worker")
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
