"""GNU Backgammon as a sparring partner and as a second reviewer. The scripts beside this file run inside it."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from game.ai.answers import CubeAction
from game.formats.record import Record
from game.formats.sgf import write_sgf
from game.rules import OFF, Owner, Position, Situation, Step, after_step, opposite
from game.table import Match
from tools.bench import CannotRun


def program() -> str:
    if found := shutil.which("gnubg") or shutil.which("/usr/games/gnubg"):
        return found
    raise CannotRun("gnubg is missing. Install it with: sudo apt install gnubg")


def _command(script: str) -> list[str]:
    return [program(), "--tty", "--quiet", "--no-rc", "--python", str(Path(__file__).with_name(script))]


def _at_home_in(folder: str) -> dict[str, str]:
    """Each copy needs a home of its own: of two that create ~/.gnubg at once, one exits."""
    return os.environ | {"HOME": folder}


class Opponent:
    def __init__(self, process: "subprocess.Popen[str]", plies: int) -> None:
        assert process.stdin and process.stdout
        self._questions, self._answers, self._plies = process.stdin, process.stdout, plies
        self.seconds = 0.0
        if not any(line.strip() == "ready" for line in self._answers):
            raise CannotRun("gnubg exited without running our script. Was it built with Python?")

    def _ask(self, situation: Situation) -> list[int]:
        position, roll, terms, cube, mine, theirs, crawford, _ = situation
        owner = {Owner.NOBODY: -1, Owner.OTHER: 0, Owner.MOVER: 1}[cube.owner]
        stakes = terms.cube and [cube.value, owner, terms.length, [theirs, mine], crawford]
        question = [list(position.theirs[1:]), list(position.mine[1:]), roll, self._plies, stakes]
        print(json.dumps(question), file=self._questions, flush=True)
        answer, seconds = json.loads(self._answers.readline())
        self.seconds += seconds
        return list(answer)

    def cube(self, situation: Situation) -> CubeAction:
        return CubeAction(*map(bool, self._ask(situation)))

    def play(self, situation: Situation) -> Position:
        position, points = situation.position, self._ask(situation)
        for start, end in zip(points[::2], (max(end, OFF) for end in points[1::2]), strict=True):
            if start:
                hit = end != OFF and position.theirs[opposite(end)] == 1
                position = after_step(position, Step(start, end, start - end, hit), situation.terms.variant.land)
        return position


@contextmanager
def opponent(plies: int) -> Iterator[Opponent]:
    command, pipe = _command("inside_playing.py"), subprocess.PIPE
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=_at_home_in(folder)) as process,
    ):
        yield Opponent(process, plies)


def losses(match: Match) -> list[tuple[str, float]]:
    """The kind of each decision, and what it lost at 2-ply."""
    with TemporaryDirectory() as folder:
        Path(folder, "match.sgf").write_text(write_sgf(Record(match)))
        command = _command("inside_reviewing.py")
        subprocess.run(command, cwd=folder, env=_at_home_in(folder), input=b"", capture_output=True, check=True)
        return [(kind, loss) for kind, loss in json.loads(Path(folder, "losses.json").read_text())]
