"""Rollouts in Chromium beside native GNU Backgammon's at 0-ply: cubeless, luck taken out, on one core each."""

import os
import pty
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from game.ai.rollout import FEWEST_TRIALS
from game.formats.xgid import write_xgid
from game.rules import Situation
from tools.bench import CannotRun, Figure, gnubg
from tools.bench.in_page import run_in_page
from tools.bench.player import processor_seconds, ready_page, settle
from tools.bench.thinking import decisions

ERROR, MOST_DIFFERENCE, MOST_TIMES_GNUBG = 0.005, 0.02, 0.5
GNUBG_RESULT = re.compile(r"Printing final results.*?CL +([-+][0-9.]+).*?([0-9]+) games.*?seconds ([0-9.]+)", re.DOTALL)


class Result(NamedTuple):
    equity: float
    trials: int
    seconds: float

    def __str__(self) -> str:
        return f"{self.equity:+.3f} in {self.seconds:.0f} s"


def run(quick: bool) -> Iterator[Figure]:
    count = 2 if quick else 10
    situations = [each._replace(roll=None) for each in decisions(4 * count)[2::4]]  # From all stages of the game.
    ours, theirs = list[Result](), list[Result]()
    with tempfile.TemporaryDirectory() as folder, ready_page() as (browser, page):
        settle(browser)
        for number, situation in enumerate(situations, 1):
            ours.append(_in_the_page(browser, page, situation))
            theirs.append(_by_gnubg(situation, folder))
            yield Figure(f"position {number}", f"{ours[-1]}; gnubg {theirs[-1]}")
    for name, results in (("gnubg at 0-ply, native", theirs), ("ours, in Chromium", ours)):
        trials, seconds = fmean(each.trials for each in results), fmean(each.seconds for each in results)
        yield Figure(name, f"{seconds:.1f} s and {trials:.0f} games a position, to a standard error of {ERROR}")
    difference = fmean(abs(mine.equity - other.equity) for mine, other in zip(ours, theirs, strict=True))
    ratio = sum(each.seconds for each in ours) / sum(each.seconds for each in theirs)
    name = f"mean difference in equity, {count} positions"
    yield Figure(name, f"{difference:.4f}", f"at most {MOST_DIFFERENCE}", difference <= MOST_DIFFERENCE)
    yield Figure("time ratio", f"{ratio:.2f}", f"at most {MOST_TIMES_GNUBG}", ratio <= MOST_TIMES_GNUBG)


def _in_the_page(browser: Browser, page: Page, situation: Situation) -> Result:
    before = processor_seconds(browser)
    run_in_page(page, "engine.start_rollout", write_xgid(situation), ERROR)
    while not (result := run_in_page(page, "engine.rollout_result", 30)):
        pass
    equity, trials = result
    return Result(equity, trials, processor_seconds(browser) - before)


def _by_gnubg(situation: Situation, home: str) -> Result:
    """It prints a rollout's result only to a terminal."""
    script = Path(gnubg.__file__).with_name("inside_rolling_out.py")
    command = [gnubg.program(), "--tty", "--quiet", "--no-rc", "--python", str(script)]
    xgid = write_xgid(situation._replace(terms=situation.terms._replace(cube=True)))
    screen, terminal = pty.openpty()
    output = bytearray()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=terminal, env=os.environ | {"HOME": home}) as process:
        assert process.stdin
        os.close(terminal)
        process.stdin.write(f"{ERROR} {FEWEST_TRIALS} {xgid}".encode())
        process.stdin.close()
        with (
            open(screen, "rb", buffering=0) as shown,
            suppress(OSError),
        ):  # That is how a terminal says that it is over.
            while more := shown.read(1 << 16):
                output += more
    if not (found := GNUBG_RESULT.search(output.decode(errors="replace"))):
        raise CannotRun(f"gnubg did not roll out {xgid}. Was it built with Python?")
    return Result(float(found[1]), int(found[2]), float(found[3]))
