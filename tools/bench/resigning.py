"""How long the slowest resignations hold the page's thread."""

from collections.abc import Iterator

from tools.bench import Figure
from tools.bench.player import hurried_page
from tools.browser import run_python

LONGEST_MS = 50
RACES = {
    "the first, which opens the table": "XGID=---A--DEE-----a-bfae------:0:0:1:00:0:0:0:7:0",
    "the slowest known, with 1-1 to play": "XGID=--AA-ADCBAAAbcc--b--b-a---:0:0:1:11:0:0:0:7:0",
}
TIMED = """
    import time
    from game.formats.xgid import read_xgid
    from game.rules import resignation_cost
    situation, began = read_xgid({xgid!r}).situation, time.perf_counter()
    resignation_cost(situation)
    1000 * (time.perf_counter() - began)
"""


def run(quick: bool) -> Iterator[Figure]:
    with hurried_page() as page:
        for name, xgid in RACES.items():
            taken = run_python(page, TIMED.format(xgid=xgid))
            yield Figure(name, f"{taken:.0f} ms", f"at most {LONGEST_MS} ms", taken <= LONGEST_MS)
