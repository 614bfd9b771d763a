"""A board after a play, and what it is worth at any stakes. Each kind of node knows that in a way of its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from operator import mul

from game.ai.answers import Chances
from game.ai.endgame import Endgame
from game.ai.features import survey
from game.ai.stakes import CONTACT_EFFICIENCY, Stakes
from game.ai.stakes_net import StakesNet
from game.ai.weights import SIDE_SIZE
from game.rules import BAR, ROLLS

ROLL_CHANCES = [roll.ways / 36 for roll in ROLLS]
LEAST_ROLL = 3  # In pips.
_MOST_LEVERAGE = 2  # In a race, the cube adds at most so many times what the underdog's chances are worth.


class Node(ABC):
    """Its board and chances are seen from the side that has just moved. It never changes, so searches share it."""

    is_over = False
    is_exact = False  # No search could improve on it.

    def __init__(self, board: bytes, chances: Chances) -> None:
        self.board, self.chances = board, chances

    def worth(self, stakes: Stakes) -> float:
        """To the side that has moved, when the other may double first."""
        theirs = stakes.flipped
        no_double = self.worth_of_rolling(theirs)
        if not theirs.can_double or no_double >= theirs.win:  # The second is being too good to double.
            return -no_double
        return -max(no_double, min(self.worth_of_rolling(theirs.taken), theirs.win))

    @abstractmethod
    def worth_of_rolling(self, stakes: Stakes) -> float:
        """To the side on roll, with the cube as it stands."""


class LastRoll(Node):
    """The next roll decides the game, so a cube that is not turned now adds nothing."""

    def worth_of_rolling(self, stakes: Stakes) -> float:
        return -stakes.flipped.played_out(self.chances)


class Ended(LastRoll):
    """The rules have judged it."""

    is_over = is_exact = True

    def worth(self, stakes: Stakes) -> float:
        return stakes.played_out(self.chances)


class ByFormula(Node):
    """Where a net knows only the chances, Janowski's formula adds the cube."""

    def worth_of_rolling(self, stakes: Stakes) -> float:
        if not stakes.has_live_cube:
            return -stakes.flipped.played_out(self.chances)
        return stakes.worth(self.chances.flipped(), self._cube_efficiency())

    def _cube_efficiency(self) -> float:
        """The shorter a race, the less often a double comes at the right moment. On the last roll the cube is dead."""
        me, them = survey(self.board[:SIDE_SIZE]), survey(self.board[SIDE_SIZE:])
        if me.rear + them.rear > BAR:
            return CONTACT_EFFICIENCY
        return min(max(me.pips - LEAST_ROLL, 0) / 12, 0.55 + them.pips / 700, 0.7)


class Learnt(Node):
    """The net's traits add the cube and the score."""

    def __init__(self, board: bytes, chances: Chances, traits: Sequence[float], stakes_net: StakesNet) -> None:
        self.board, self.chances, self._traits, self._trait_worths = board, chances, traits, stakes_net.trait_worths

    def worth_of_rolling(self, stakes: Stakes) -> float:
        added: float = sum(map(mul, self._traits, self._trait_worths(stakes)))
        return added - stakes.flipped.played_out(self.chances)


class LearntRace(Learnt):
    """In a race only a live cube adds anything, and it adds the less the surer the winner is. The rest is noise."""

    def worth_of_rolling(self, stakes: Stakes) -> float:
        plain = -stakes.flipped.played_out(self.chances)
        if not stakes.has_live_cube:
            return plain
        most = _MOST_LEVERAGE * min(self.chances.win, self.chances.lose) * (stakes.win - stakes.loss)
        return min(max(super().worth_of_rolling(stakes), plain - most), plain + most)


class Solved(Node):
    """A short bear-off, whose worth is known without a search."""

    is_exact = True

    def __init__(self, node: Node, endgame: Endgame) -> None:
        super().__init__(node.board, node.chances)
        self._endgame = endgame

    def worth_of_rolling(self, stakes: Stakes) -> float:
        return self._endgame.worth_of_rolling(self.board, stakes)


class LookedAhead(Node):
    """The mean of what the rolls lead to. `replies` has the best reply to each of ROLLS."""

    def __init__(self, board: bytes, replies: Sequence[Node]) -> None:
        columns = zip(*[reply.chances for reply in replies], strict=True)
        super().__init__(board, Chances(*map(mean_over_rolls, columns)).flipped())
        self.replies = replies
        self._worths: dict[Stakes, float] = {}

    def worth_of_rolling(self, stakes: Stakes) -> float:
        if stakes not in self._worths:
            self._worths[stakes] = mean_over_rolls([reply.worth(stakes) for reply in self.replies])
        return self._worths[stakes]


def mean_over_rolls(values: Iterable[float]) -> float:
    total: float = sum(map(mul, ROLL_CHANCES, values))
    return total
