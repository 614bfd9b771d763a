"""Short matches of random plays, which are sure to hold blunders, and results to fill a journal with."""

import random

from game.dice import SeededDice
from game.formats.record import SeedCommitment
from game.history.results import Result
from game.rules import Terms
from game.table import Match, Phase, Resign
from game.ui.session.local import LocalDriver
from tests.playing import random_command

ONE_GAME = Terms(1)
ROLLS_A_GAME = 24


def played(terms=ONE_GAME, seed=1, games=None):
    """To the end of the match, or of so many games. The player resigns each game that goes on for long."""
    chance, driver = random.Random(seed), LocalDriver(Match.new(terms), "club")
    while (state := driver.match.state).phase != Phase.MATCH_OVER:
        if state.phase in (Phase.NEW, Phase.GAME_OVER):
            if state.game == games:
                break
            dice = SeededDice(chance.randbytes(16).hex())
            driver.seals += (SeedCommitment.of(dice),)
        is_long = state.phase == Phase.ROLL and state.rolls >= ROLLS_A_GAME
        driver.match = driver.match.do(Resign(0) if is_long else random_command(state, dice, chance, resigning=0))
    return driver


def result(number, *, won=True, level="casual", rated=True, length=1, **fields):
    score = (length, 0) if won else (0, length)
    return Result(f"{number:012x}", 1_700_000_000 + number, Terms(length), level, "", 0, score, won, rated, **fields)
