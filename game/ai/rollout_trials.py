"""Plays a rollout's games. One roll of lookahead in each turn gives the cube action, the play and the roll's luck.

Luck is how much better a roll left things than the average roll would have. It averages to nothing however the net
errs, so taking it out of a game's result leaves the mean as it was, and removes nearly all of the spread.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random

from game.ai.answers import Chances
from game.ai.boards import board_of, position_of, turned
from game.ai.evaluator import Evaluator
from game.ai.ranking import last_turn
from game.ai.rollout import THROWS, Rollout, Trial, TrialResult
from game.ai.search import look_ahead
from game.ai.stakes import Stakes, stakes_of
from game.rules import ROLLS, Situation

_ROLL_OF_THROW = [index for index, roll in enumerate(ROLLS) for _ in range(roll.ways)]
LONGEST_GAME = 1000  # Turns.
SURE = 1e-5  # With every chance this near to 0 or 1, nothing is left to play for.


def play_trial(evaluator: Evaluator, rollout: Rollout, number: int) -> Trial:
    situation, stakes = rollout.situation, stakes_of(rollout.situation)

    def game(start: Situation, stakes: Stakes, may_double: bool) -> tuple[float, Chances]:
        dice = islice(_dice(rollout, number), rollout.turns or LONGEST_GAME)
        return _play_out(evaluator, start, stakes, may_double, dice)

    if rollout.plays:
        replies = [game(situation.after(play.result), stakes.flipped, True) for play in rollout.plays]
        return tuple(TrialResult(stakes.equity(-worth), chances.flipped()) for worth, chances in replies)
    games = [game(situation, cube, False) for cube in [stakes, *([stakes.taken] if situation.may_double else [])]]
    return tuple(TrialResult(stakes.equity(worth), chances) for worth, chances in games)


def _dice(rollout: Rollout, number: int) -> Iterator[int]:
    """Places in ROLLS."""
    dice = Random(f"{rollout.seed}/{number // THROWS if rollout.is_even else number}")
    while True:
        if rollout.is_even:
            yield dice.sample(_ROLL_OF_THROW, THROWS)[number % THROWS]
        else:
            yield _ROLL_OF_THROW[int(dice.random() * THROWS)]


def _play_out(
    evaluator: Evaluator, start: Situation, stakes: Stakes, may_double: bool, dice: Iterator[int]
) -> tuple[float, Chances]:
    """The worth and the chances to the side on roll, less their luck. `may_double` is about the first turn."""
    terms, is_first_side = start.terms, True
    [node] = evaluator.nodes([board_of(start.position.flipped())])  # Seen from the side that has just moved.
    luck, luck_in_chances = 0.0, [0.0] * len(Chances._fields)

    def result(worth: float, chances: Chances) -> tuple[float, Chances]:
        """Both are given for the side now on roll."""
        worth, chances = (worth, chances) if is_first_side else (-worth, chances.flipped())
        return worth - luck, Chances(*(chance - part for chance, part in zip(chances, luck_in_chances, strict=True)))

    for turn, roll in enumerate(dice):
        if node.is_over and terms.draws and start.started != is_first_side and not node.chances.lose:
            ahead = last_turn(Situation(position_of(turned(node.board)), terms=terms), evaluator)
        elif node.is_over or (turn and all(min(chance, 1 - chance) < SURE for chance in node.chances)):
            break
        else:
            [ahead] = look_ahead([node.board], evaluator, stakes)
        if stakes.can_double and (turn or may_double):
            taken = ahead.worth_of_rolling(stakes.taken)
            if min(taken, stakes.win) > ahead.worth_of_rolling(stakes):
                if taken >= stakes.win:
                    return result(stakes.win, ahead.chances.flipped())
                stakes = stakes.taken
                [ahead] = look_ahead([node.board], evaluator, stakes)  # The new stakes may call for other plays.
        node = ahead.replies[roll]
        gain = node.worth(stakes) - ahead.worth_of_rolling(stakes)
        luck += gain if is_first_side else -gain
        got, due = (node.chances, ahead.chances.flipped()) if is_first_side else (node.chances.flipped(), ahead.chances)
        luck_in_chances = [part + new - old for part, new, old in zip(luck_in_chances, got, due, strict=True)]
        stakes, is_first_side = stakes.flipped, not is_first_side
    return result(-node.worth(stakes.flipped), node.chances.flipped())
