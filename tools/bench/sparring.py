"""GNU Backgammon as a player, and paired games spread over every core."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from game.ai.duel import Pair, Score
from game.rules import MONEY, OFF, Position, Situation, Step, Terms, after_step, opposite
from tools.bench import CannotRun

CUBELESS = Terms(MONEY, koks=True)


def gnubg_program() -> str:
    if program := shutil.which("gnubg") or shutil.which("/usr/games/gnubg"):
        return program
    raise CannotRun("gnubg is missing. Install it with: sudo apt install gnubg")


class Gnubg:
    def __init__(self, process: "subprocess.Popen[str]", plies: int) -> None:
        assert process.stdin and process.stdout
        self._questions, self._answers, self._plies = process.stdin, process.stdout, plies
        self.seconds = 0.0
        if not any(line.strip() == "ready" for line in self._answers):
            raise CannotRun("this gnubg was built without Python")

    def __call__(self, situation: Situation) -> Position:
        position = situation.position
        question = [list(position.theirs[1:]), list(position.mine[1:]), situation.roll, self._plies]
        print(json.dumps(question), file=self._questions, flush=True)
        points, seconds = json.loads(self._answers.readline())
        self.seconds += seconds
        for start, end in zip(points[::2], (max(end, OFF) for end in points[1::2]), strict=True):
            if start:
                hit = end != OFF and position.theirs[opposite(end)] == 1
                position = after_step(position, Step(start, end, start - end, hit), situation.terms.variant.land)
        return position


@contextmanager
def gnubg(plies: int) -> Iterator[Gnubg]:
    command = [gnubg_program(), "--tty", "--quiet", "--no-rc", "--python", Path(__file__).with_name("gnubg_seat.py")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:  # type: ignore[arg-type]
        yield Gnubg(process, plies)


def seeds_until(seeds: range, deadline: float) -> Iterator[int]:
    return (seed for seed in seeds if time.time() < deadline)


def on_every_core(play: Callable[[range], list[Pair]], games: int) -> Score:
    cores = os.cpu_count() or 1
    with ProcessPoolExecutor(cores) as pool:
        return Score.of(chain(*pool.map(play, [range(core, games // 2, cores) for core in range(cores)])))
