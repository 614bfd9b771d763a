"""Looks ahead a roll at a time: all 21 rolls, each answered by the reply that looks best."""

from collections.abc import Sequence
from itertools import islice

from game.ai.evaluator import FULL_BREADTH, Evaluator
from game.ai.nodes import LookedAhead, Node, Solved
from game.ai.stakes import Stakes
from game.rules import ROLLS

EVERY_ROLL = range(len(ROLLS))
LOOKAHEAD_COST = 450  # The positions in one roll's lookahead, typically.
_PLAIN_ROLL = ROLLS.index((4, 2))


def look_ahead(
    boards: Sequence[bytes], evaluator: Evaluator, stakes: Stakes, breadth: int = FULL_BREADTH
) -> list[LookedAhead]:
    """Weighs at most `breadth` replies to a roll. `stakes` are those of the side on roll."""
    shortlists = [evaluator.likely_replies(board, breadth) for board in boards]
    nodes = iter(evaluator.nodes([reply for by_roll in shortlists for replies in by_roll for reply in replies]))
    plain = stakes.for_plays.played_out

    def by_worth(node: Node) -> float:
        """Where the other side would cash whatever is played, the first wins: the scout's best if the game goes on."""
        return node.worth(stakes)

    def by_chances(node: Node) -> float:
        return plain(node.chances)

    found = []
    for board, by_roll in zip(boards, shortlists, strict=True):
        merit = by_chances if evaluator.is_race(board) else by_worth
        replies = [max(islice(nodes, len(each)), key=merit) if len(each) > 1 else next(nodes) for each in by_roll]
        found.append(LookedAhead(board, replies))
    return found


def first_roll(nodes: Sequence[Node], evaluator: Evaluator, stakes: Stakes, breadth: int = FULL_BREADTH) -> list[Node]:
    """Looks ahead from each node whose worth is not known already."""
    found = iter(look_ahead([node.board for node in nodes if not node.is_exact], evaluator, stakes, breadth))
    return [node if node.is_exact else next(found) for node in nodes]


def second_roll(node: Node, evaluator: Evaluator, stakes: Stakes, breadth: int, rolls: Sequence[int]) -> Node:
    """Looks one roll beyond the replies to some of the first rolls, which are given by their places in ROLLS."""
    if not isinstance(node, LookedAhead):
        return node
    replies = list(node.replies)
    deeper = first_roll([replies[roll] for roll in rolls], evaluator, stakes.flipped, breadth)
    for roll, reply in zip(rolls, deeper, strict=True):
        replies[roll] = reply
    return LookedAhead(node.board, replies)


def cost_of_lookahead(node: Node, evaluator: Evaluator, breadth: int) -> int:
    """In positions, of one more from the node's last boards. One side can have ten times the other's plays."""
    sample, before = node.replies[_PLAIN_ROLL] if isinstance(node, LookedAhead) else node, evaluator.positions
    if not sample.is_exact:
        evaluator.likely_replies(sample.board, breadth)  # It is remembered for the search, and counted then.
    cost, evaluator.positions = evaluator.positions - before, before
    return max(cost, LOOKAHEAD_COST)


def solved_if_short(nodes: list[Node], evaluator: Evaluator, budget: int) -> list[Node]:
    """For the plays of one roll: all or none, so that they stay comparable."""
    endgame = budget >= LOOKAHEAD_COST and evaluator.endgame([node.board for node in nodes], budget)
    return [Solved(node, endgame) for node in nodes] if endgame else nodes
