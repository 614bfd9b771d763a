"""How long the deepest analysis of a play or a cube takes in Chromium, in processor time."""

from collections.abc import Iterator
from statistics import fmean

from game.formats.xgid import write_xgid
from tools.bench import Figure
from tools.bench.in_page import run_in_page
from tools.bench.player import processor_seconds, ready_page, settle
from tools.bench.thinking import decisions


def run(quick: bool) -> Iterator[Figure]:
    plays = decisions(4 if quick else 24)
    cubes = [each._replace(roll=None, terms=each.terms._replace(cube=True)) for each in plays[::2]]
    with ready_page() as (browser, page):
        settle(browser)
        for name, situations in (("a play", plays), ("a cube", cubes)):
            seconds = []
            for situation in situations:
                before = processor_seconds(browser)
                run_in_page(page, "engine.look_deepest", write_xgid(situation))
                seconds.append(processor_seconds(browser) - before)
            yield Figure(name, f"{fmean(seconds):.1f} s, {max(seconds):.1f} s at worst")
