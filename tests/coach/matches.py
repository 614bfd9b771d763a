"""Short matches of random plays, which are sure to hold blunders, and their reviews."""

import random
from functools import cache

from game.cli.kernel import load_computer
from game.coach.judge import judge
from game.coach.review import Review
from game.dice import SeededDice
from game.formats.record import SeedCommitment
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


@cache
def verdict_on(decision):
    return judge(load_computer(), decision, budget=0)


def judged(subject):
    review = Review(subject)
    while (index := review.next_to_judge()) is not None:
        review.verdicts[index] = verdict_on(review.decisions[index])
    return review
