"""Looks one or two rolls ahead: all 21 rolls, each answered by the reply that looks best."""

from collections.abc import Sequence
from operator import mul

from game.ai.answers import Chances
from game.ai.evaluator import Evaluator
from game.ai.features import survey
from game.ai.stakes import CONTACT_EFFICIENCY, Stakes
from game.ai.weights import SIDE_SIZE
from game.rules import BAR, ROLLS

_ROLL_CHANCES = [roll.ways / 36 for roll in ROLLS]
_LEAST_ROLL = 3
LOOKAHEAD_COST = 450  # The positions in one roll's lookahead, typically.


class Node:
    """A board after a play, from the side that made it, and what the search has found beyond it."""

    def __init__(self, board: bytes, chances: Chances, is_over: bool) -> None:
        self.board, self._own_chances, self.is_over = board, chances, is_over
        self.replies: list[Node] = []  # One for each of ROLLS, once looked at.

    def deepen(self, evaluator: Evaluator, stakes: Stakes) -> None:
        """Looks one roll further along every line."""
        if self.replies:
            for reply in self.replies:
                reply.deepen(evaluator, stakes.flipped)
        elif not self.is_over:
            shortlists = evaluator.likely_replies(self.board)
            judged = iter(evaluator.chances([board for boards in shortlists for board in boards]))
            played_out = stakes.flipped.played_out
            for boards in shortlists:
                board, chances = max(zip(boards, judged, strict=False), key=lambda pair: played_out(pair[1]))
                self.replies.append(Node(board, chances, evaluator.ending(board) is not None))

    @property
    def chances(self) -> Chances:
        if not self.replies:
            return self._own_chances
        columns = zip(*[reply.chances for reply in self.replies], strict=True)
        return Chances(*map(_mean_over_rolls, columns)).flipped()

    def worth(self, stakes: Stakes) -> float:
        """To the side that has moved, when the other may double first."""
        if self.is_over:
            return stakes.played_out(self._own_chances)
        theirs = stakes.flipped
        no_double = self.worth_of_rolling(theirs)
        if not theirs.can_double or no_double >= theirs.win:  # The second is being too good to double.
            return -no_double
        return -max(no_double, min(self.worth_of_rolling(theirs.taken), theirs.win))

    def worth_of_rolling(self, stakes: Stakes) -> float:
        """To the side on roll, with the cube as it stands."""
        if self.replies:
            return _mean_over_rolls([reply.worth(stakes) for reply in self.replies])
        if not (stakes.can_double or stakes.flipped.can_double):
            return -stakes.flipped.played_out(self._own_chances)
        return stakes.worth(self._own_chances.flipped(), _cube_efficiency(self.board))


def nodes_of(boards: Sequence[bytes], evaluator: Evaluator) -> list[Node]:
    judged = zip(boards, evaluator.chances(boards), strict=True)
    return [Node(board, chances, evaluator.ending(board) is not None) for board, chances in judged]


def _mean_over_rolls(values: Sequence[float]) -> float:
    total: float = sum(map(mul, _ROLL_CHANCES, values))
    return total


def _cube_efficiency(board: bytes) -> float:
    """The shorter a race, the less often a double comes at the right moment. On the last roll the cube is dead."""
    me, them = survey(board[:SIDE_SIZE]), survey(board[SIDE_SIZE:])
    if me.rear + them.rear > BAR:
        return CONTACT_EFFICIENCY
    return min(max(me.pips - _LEAST_ROLL, 0) / 12, 0.55 + them.pips / 700, 0.7)
