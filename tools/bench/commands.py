"""Each command of `python -m game`, at a usual size and at ten times that, in processor time."""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from game.dice import SeededDice
from game.formats.mat import write_mat
from game.formats.record import Record, SeedCommitment, write_record
from game.formats.xgid import write_xgid
from game.rules import MONEY, Terms, legal_plays
from game.table import IN_PLAY, Deal, Match, Move, Moved, Phase, Throw
from tools.bench import Figure

MOST_GROWTH = 15  # Times the usual size's cost, for ten times the work.


def run(quick: bool) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        usual, large = (dict(_commands(size, Path(folder))) for size in ((1, 2) if quick else (1, 10)))
        yield Figure("start", f"{_seconds(['start']):.2f} s")
        for name in usual:
            small, big = _seconds(usual[name]), _seconds(large[name])
            yield Figure(
                name, f"{small:.2f} s, and {big:.2f} s", f"at most {MOST_GROWTH} times", big <= MOST_GROWTH * small
            )


def _commands(size: int, folder: Path) -> Iterator[tuple[str, list[str]]]:
    record = _session(5 * size)
    ids = [write_xgid(state.situation) for state, event in record.match.history() if isinstance(event, Moved)]
    files = {"json": write_record(record), "mat": write_mat(record), "game.mat": write_mat(_session(size))}
    for suffix, text in files.items():
        (folder / f"{size}.{suffix}").write_text(text, encoding="utf-8")
    yield "moves, 100 positions", ["moves", *ids[: 100 * size]]
    yield "best, 10 positions", ["best", *ids[: 10 * size]]
    yield "cube, 10 positions", ["cube", *ids[: 10 * size]]
    yield "rollout, 36 quick trials", ["rollout", ids[0], "--quick", "--trials", str(36 * size), "--error", "1e-9"]
    yield "replay, 5 games", ["replay", str(folder / f"{size}.mat")]
    yield "verify, 5 games", ["verify", str(folder / f"{size}.json")]
    yield "review, 1 game", ["review", str(folder / f"{size}.game.mat")]
    yield "duel, 4 games", ["duel", "--games", str(4 * size)]


def _session(games: int) -> Record:
    """Each side makes the play that leaves the fewest blots, which is quick and looks like a game."""
    match, seals = Match.new(Terms(MONEY, cube=True, koks=True)), []
    for number in range(games):
        dice = SeededDice(str(number))
        seals.append(SeedCommitment.of(dice))
        match = match.do(Deal(dice.deal()))
        while (state := match.state).phase in IN_PLAY:
            if state.phase == Phase.MOVE and state.roll:
                plays = legal_plays(state.situation.position, state.roll)
                match = match.do(Move(state.turn, min(plays, key=lambda play: play.result.mine.count(1)).steps))
            else:
                match = match.do(Throw(dice.roll(state.rolls)))
    return Record(match, seals=tuple(seals))


def _seconds(arguments: list[str]) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, "-m", "game", *arguments], capture_output=True, check=True)
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
