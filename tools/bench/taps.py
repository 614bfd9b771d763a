"""From a tap to the frame that shows its result, with the computer idle and with it thinking."""

import statistics
from collections.abc import Iterator

from playwright.sync_api import Page

from tools.bench import Figure
from tools.bench.in_page import run_in_page
from tools.bench.player import hurried_page, taps
from tools.bench.yardstick import timed
from tools.browser import until

LIMIT_MS = 50

# A message posted from an animation frame arrives just after that frame is painted.
STOPWATCH = """() => addEventListener("pointerup", ({ timeStamp }) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => latencies.push(performance.now() - timeStamp);
  port2.postMessage(null);
}), true)"""

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:3:0"


def run(quick: bool) -> Iterator[Figure]:
    count = 30 if quick else 400
    with hurried_page() as page:
        page.evaluate(STOPWATCH)
        yield _measure("tap to frame", page, count)
        run_in_page(page, "engine.keep_thinking", OPENING)
        yield _measure("tap to frame while master thinks", page, count)


def _measure(name: str, page: Page, count: int) -> Figure:
    page.evaluate("globalThis.latencies = []")
    for done, _phase in zip(range(1, count + 1), taps(page), strict=False):
        until(page, f"latencies.length >= {done}")
    latencies = page.evaluate("latencies")
    p95 = statistics.quantiles(latencies, n=20)[-1]
    value = f"median {statistics.median(latencies):.0f} ms, p95 {p95:.0f} ms, of {count} taps"
    return timed(f"{name}, p95", value, p95, LIMIT_MS)
