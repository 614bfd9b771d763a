"""The players of the strength benchmark, but for GNU Backgammon, which has a folder of its own."""

import io
import json
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from game.ai.answers import CubeAction
from game.cli.kernel import load_computer
from game.formats.xgid import read_board, write_xgid
from game.rules import BAR, Owner, Position, Situation, legal_plays, opposite
from tools.bench import CannotRun
from tools.build import ROOT

LAST_RELEASE = "ec6f3f4"


class Ours(NamedTuple):
    level: str

    def play(self, situation: Situation) -> Position:
        return load_computer().choose_play(situation, self.level).play.result

    def cube(self, situation: Situation) -> CubeAction:
        return load_computer().choose_cube(situation, self.level)


class Released:
    """The last release's master, asked through its command line."""

    def __init__(self, best: "subprocess.Popen[str]", cube: "subprocess.Popen[str]") -> None:
        self._best, self._cube = best, cube

    def play(self, situation: Situation) -> Position:
        return read_board(self._ask(self._best, situation)["result"], situation.terms.variant, frozenset())

    def cube(self, situation: Situation) -> CubeAction:
        return CubeAction(**self._ask(self._cube, situation))

    def _ask(self, process: "subprocess.Popen[str]", situation: Situation) -> Any:
        assert process.stdin and process.stdout
        print(write_xgid(situation), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())


@contextmanager
def released() -> Iterator[Released]:
    archive = subprocess.run(["git", "archive", LAST_RELEASE, "game"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise CannotRun(f"it needs a clone that has the commit {LAST_RELEASE}")
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")

        def engine(command: str) -> "subprocess.Popen[str]":
            pipe = subprocess.PIPE
            return subprocess.Popen(
                [sys.executable, "-m", "game", command], cwd=folder, stdin=pipe, stdout=pipe, text=True
            )

        with engine("best") as best, engine("cube") as cube:
            yield Released(best, cube)


class Sage:
    """Open Sage at 3-ply, which in its count looks two rolls ahead."""

    def __init__(self) -> None:
        try:
            self._analyzer = import_module("bgsage").BgBotAnalyzer(eval_level="3ply", parallel_threads=1)
        except ImportError:
            raise CannotRun('bgsage is missing. Install it with: .venv/bin/pip install -e ".[bench]"') from None

    def play(self, situation: Situation) -> Position:
        assert situation.roll
        results = {_for_sage(play.result): play.result for play in legal_plays(situation.position, situation.roll)}
        if len(results) < 2:
            return next(iter(results.values()), situation.position)
        board = list(_for_sage(situation.position))
        return results[tuple(self._analyzer.checker_play(board, *situation.roll, **_stakes(situation)).moves[0].board)]

    def cube(self, situation: Situation) -> CubeAction:
        answer = self._analyzer.cube_action(list(_for_sage(situation.position)), **_stakes(situation))
        return CubeAction(answer.should_double, answer.should_take)


def _for_sage(position: Position) -> tuple[int, ...]:
    """Their bar, the points with the mover's checkers counted up and theirs down, and the mover's bar."""
    mine, theirs = position.mine, position.theirs
    return theirs[BAR], *(mine[point] - theirs[opposite(point)] for point in range(1, BAR)), mine[BAR]


def _stakes(situation: Situation) -> dict[str, object]:
    owners = {Owner.NOBODY: "centered", Owner.MOVER: "player", Owner.OTHER: "opponent"}
    return {
        "cube_value": situation.cube.value,
        "cube_owner": owners[situation.cube.owner],
        "away1": situation.terms.length - situation.my_score,
        "away2": situation.terms.length - situation.their_score,
        "is_crawford": situation.crawford,
    }
