"""How long the slowest resignations hold the page's thread."""

from collections.abc import Iterator

from tools.bench import Figure
from tools.bench.in_page import run_in_page
from tools.bench.player import hurried_page
from tools.bench.yardstick import timed

LONGEST_MS = 50
RACES = {
    "the first, which opens the table": "XGID=---A--DEE-----a-bfae------:0:0:1:00:0:0:0:7:0",
    "the slowest known, with 1-1 to play": "XGID=--AA-ADCBAAAbcc--b--b-a---:0:0:1:11:0:0:0:7:0",
}


def run(quick: bool) -> Iterator[Figure]:
    with hurried_page() as page:
        for name, xgid in RACES.items():
            taken = 1000 * run_in_page(page, "engine.seconds_to_resign", xgid)
            yield timed(name, f"{taken:.0f} ms", taken, LONGEST_MS)
