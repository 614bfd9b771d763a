"""Plays a rollout's games. One roll of lookahead in each turn gives the cube action, the play and the roll's luck.

Luck is how much better a roll left things than the average roll would have. It averages to nothing however the net
errs, so taking it out of a game's result leaves the mean as it was, and removes nearly all of the spread.
"""

from random import Random

from game.ai.answers import Chances
from game.ai.boards import board_of, position_of, turned
from game.ai.computer import Computer
from game.ai.rollout import Rollout, Trial, TrialResult
from game.ai.search import Node
from game.ai.stakes import Stakes, stakes_of
from game.rules import ROLLS, Situation

THROWS = [index for index, roll in enumerate(ROLLS) for _ in range(roll.ways)]
LONGEST_GAME = 1000  # Turns.
SURE = 1e-5  # With every chance this near to 0 or 1, nothing is left to play for.


def play_trial(computer: Computer, rollout: Rollout, number: int) -> Trial:
    situation, stakes = rollout.situation, stakes_of(rollout.situation)

    def game(start: Situation, stakes: Stakes, may_double: bool) -> tuple[float, Chances]:
        dice = Random(f"{rollout.seed}/{number}")
        return _play_out(computer, start, stakes, may_double, dice, rollout.turns or LONGEST_GAME)

    if rollout.plays:
        replies = [game(situation.after(play.result), stakes.flipped, True) for play in rollout.plays]
        return tuple(TrialResult(stakes.equity(-worth), chances.flipped()) for worth, chances in replies)
    games = [game(situation, cube, False) for cube in [stakes, *([stakes.taken] if situation.may_double else [])]]
    return tuple(TrialResult(stakes.equity(worth), chances) for worth, chances in games)


def _play_out(
    computer: Computer, start: Situation, stakes: Stakes, may_double: bool, dice: Random, turns: int
) -> tuple[float, Chances]:
    """The worth and the chances to the side on roll, less their luck. `may_double` is about the first turn."""
    evaluator, terms = computer.evaluator(start.terms), start.terms
    board, is_first_side = board_of(start.position.flipped()), True
    [chances] = evaluator.chances([board])  # As in a search, a board is seen from the side that has just moved.
    node = Node(board, chances, evaluator.ending(board) is not None)
    luck, luck_in_chances = 0.0, [0.0] * len(chances)

    def result(worth: float, chances: Chances) -> tuple[float, Chances]:
        """Both are given for the side now on roll."""
        worth, chances = (worth, chances) if is_first_side else (-worth, chances.flipped())
        return worth - luck, Chances(*(chance - part for chance, part in zip(chances, luck_in_chances, strict=True)))

    for turn in range(turns):
        if node.is_over and terms.draws and start.started != is_first_side and not node.chances.lose:
            node = computer.before_roll(Situation(position_of(turned(node.board)), terms=terms))  # The last turn.
        elif node.is_over or (turn and all(min(chance, 1 - chance) < SURE for chance in node.chances)):
            break
        else:
            node.deepen(evaluator, stakes.flipped)
        expected, expected_chances = node.worth_of_rolling(stakes), node.chances.flipped()
        if stakes.can_double and (turn or may_double):
            taken = node.worth_of_rolling(stakes.taken)
            if min(taken, stakes.win) > expected:
                if taken >= stakes.win:
                    return result(stakes.win, expected_chances)
                stakes, expected = stakes.taken, taken
        node = node.replies[THROWS[int(dice.random() * len(THROWS))]]
        luck += (node.worth(stakes) - expected) * (1 if is_first_side else -1)
        got, due = (
            (node.chances, expected_chances) if is_first_side else (node.chances.flipped(), expected_chances.flipped())
        )
        luck_in_chances = [part + new - old for part, new, old in zip(luck_in_chances, got, due, strict=True)]
        stakes, is_first_side = stakes.flipped, not is_first_side
    return result(-node.worth(stakes.flipped), node.chances.flipped())
