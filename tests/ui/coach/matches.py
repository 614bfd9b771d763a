"""Matches played out by the computer, and journals made of them."""

from functools import cache

from game.cli.kernel import load_computer
from game.dice import SeededDice
from game.formats.record import Seal
from game.rules import Terms
from game.table import Deal, Double, Match, Move, Pass, Phase, Take, Throw
from game.ui.coach.results import Result
from game.ui.local import LocalDriver

ONE_GAME = Terms(1)


@cache
def _played(terms, seed, games):
    computer, match, seals, levels = load_computer(), Match.new(terms), [], ("beginner", "club")
    while (state := match.state).phase != Phase.MATCH_OVER:
        if state.phase in (Phase.NEW, Phase.GAME_OVER):
            if state.game == games:
                break
            dice = SeededDice(f"{seed:016x}{state.game:016x}")
            seals.append(Seal.of(dice))
            command = Deal(dice.deal())
        elif state.phase == Phase.MOVE:
            command = Move(state.turn, computer.choose_play(state.situation, levels[state.turn]).play.steps)
        elif state.phase == Phase.DOUBLED:
            command = (Take if computer.choose_cube(state.situation, "expert").take else Pass)(state.actor)
        elif state.situation.cube_matters and computer.choose_cube(state.situation, levels[state.turn]).double:
            command = Double(state.turn)
        else:
            command = Throw(dice.roll(state.rolls))
        match = match.do(command)
    return match, tuple(seals)


def played(terms=ONE_GAME, seed=1, games=None):
    """A beginner against the club level, to the end of the match or of so many games."""
    match, seals = _played(terms, seed, games)
    driver = LocalDriver(match, "club")
    driver.seals = seals
    return driver


def result(number, *, won=True, level="casual", rated=True, length=1, **fields):
    score = (length, 0) if won else (0, length)
    return Result(f"{number:012x}", 1_700_000_000 + number, Terms(length), level, "", 0, score, won, rated, **fields)
