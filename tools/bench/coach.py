"""How long the page takes to review a match to 3, from choosing its file to the last verdict."""

import time
from collections.abc import Iterator
from statistics import fmean

from playwright.sync_api import Page

from game.formats.record import Record, write_record
from game.rules import Terms
from tools.bench import Figure
from tools.bench.player import hurried_page
from tools.bench.review import PAIRINGS, self_play
from tools.bench.yardstick import timed
from tools.browser import until

LIMIT_SECONDS = 30
PATIENCE_MS = 20 * LIMIT_SECONDS * 1000


def run(quick: bool) -> Iterator[Figure]:
    """Each pairing of levels once, with the cube in every other match."""
    pairings = PAIRINGS[:1] if quick else PAIRINGS
    matches = [self_play(Terms(3, cube=seed % 2 == 1), levels, seed) for seed, levels in enumerate(pairings)]
    with hurried_page() as page:
        page.reload()  # Back to the true clock, by which the review paces its drawing.
        until(page, "document.documentElement.dataset.computer")
        seconds = [_time_review(page, Record(match), number) for number, match in enumerate(matches, 1)]
    games = fmean(match.state.game for match in matches)
    value = f"mean {fmean(seconds):.1f} s, slowest {max(seconds):.1f} s, of {len(matches)} ({games:.1f} games each)"
    yield timed("review of a match to 3 in Chromium", value, 1000 * max(seconds), 1000 * LIMIT_SECONDS)


def _time_review(page: Page, record: Record, number: int) -> float:
    page.evaluate("location.hash = 'study/matches'")
    page.wait_for_selector("#matches-import")
    began = time.perf_counter()
    page.set_input_files(
        "#import-picker", {"name": "match.json", "mimeType": "text/plain", "buffer": write_record(record).encode()}
    )
    page.locator("#matches-list .pr").nth(number - 1).wait_for(timeout=PATIENCE_MS)
    return time.perf_counter() - began
