"""How long a mistake's reasons take in Chromium, long after its verdict, as in a stored review."""

from collections.abc import Iterator
from statistics import fmean

from game.formats.record import Record
from game.rules import Terms
from tools.bench import Figure
from tools.bench.in_page import run_in_page
from tools.bench.player import processor_seconds, ready_page
from tools.bench.review import self_play
from tools.bench.yardstick import timed

LIMIT_MS = 200


def run(quick: bool) -> Iterator[Figure]:
    times = []
    with ready_page() as (browser, page):
        for seed in range(1 if quick else 4):
            match = self_play(Terms(3, cube=True), ("beginner", "casual"), seed)
            for number in range(run_in_page(page, "reasons.find_mistakes", Record(match).to_json())):
                began = processor_seconds(browser)
                run_in_page(page, "reasons.explain", number)
                times.append(1000 * (processor_seconds(browser) - began))
    value = f"mean {fmean(times):.0f} ms, at worst {max(times):.0f} ms, of {len(times)}"
    yield timed("processor time for a mistake's reasons", value, max(times), LIMIT_MS)
