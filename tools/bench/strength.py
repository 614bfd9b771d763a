"""Games with the cube at random scores of a match to 7, without luck, against the last release and other engines.

They take hours, so each pair's result is kept in build/strength/, and a run that is stopped goes on where it was.
Any change in game/ai starts the count again.
"""

import json
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.ai.duel import Estimate
from tools.bench import Figure, gnubg
from tools.bench.cube_games import Side, play_pair
from tools.bench.rivals import Ours, Sage, released
from tools.build import ROOT
from tools.build.files import digest

RIVALS: dict[str, Callable[[], AbstractContextManager[Side]]] = {
    "the last release": released,
    "gnubg at 2-ply": lambda: gnubg.opponent(2),
    "Open Sage at 3-ply": lambda: nullcontext(Sage()),
}


class Contest(NamedTuple):
    level: str
    rival: str
    pairs: int
    lead: float | None  # The least that is wanted, besides being clear of 0.

    @property
    def file(self) -> Path:
        engine = b"".join(file.read_bytes() for file in sorted(ROOT.glob("game/ai/**/*.*")) if file.suffix != ".pyc")
        return ROOT / "build/strength" / digest(engine) / f"{self.level} against {self.rival}.jsonl"

    def results(self) -> dict[int, tuple[float, float]]:
        lines = self.file.read_text("utf-8").splitlines() if self.file.exists() else []
        return {seed: (points, without_luck) for seed, points, without_luck in map(json.loads, lines)}


CONTESTS = (
    Contest("master", "the last release", 1000, 0.0),
    Contest("master", "gnubg at 2-ply", 1000, 0.02),
    Contest("master", "Open Sage at 3-ply", 1000, 0.015),
    Contest("expert", "gnubg at 2-ply", 1000, None),
)


def spar(contest: Contest, seeds: list[int]) -> None:
    contest.file.parent.mkdir(parents=True, exist_ok=True)
    with RIVALS[contest.rival]() as rival, contest.file.open("a", encoding="utf-8") as file:
        for seed in seeds:
            print(json.dumps([seed, *play_pair(Ours(contest.level), rival, seed)]), file=file, flush=True)


def figure(contest: Contest) -> Figure:
    results = contest.results().values()
    points, without_luck = (Estimate.of(list(column)) for column in zip(*results, strict=True))
    name = f"{contest.level} against {contest.rival}"
    value = f"{without_luck} a game ({points} with the luck), {2 * len(results):,} games"
    if contest.lead is None:
        return Figure(name, value)
    return Figure(
        name, value, f"+{contest.lead}, clear of 0", without_luck.mean > max(contest.lead, without_luck.interval)
    )


def run(quick: bool) -> Iterator[Figure]:
    cores = os.cpu_count() or 1
    for contest in CONTESTS:
        if seeds := sorted(set(range(2 if quick else contest.pairs)) - contest.results().keys()):
            with ProcessPoolExecutor(cores) as pool:
                list(pool.map(partial(spar, contest), [seeds[first::cores] for first in range(cores)]))
        yield figure(contest)
