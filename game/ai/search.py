"""Looks ahead a roll at a time: all 21 rolls, each answered by the reply that looks best."""

from itertools import chain, islice

from game.ai.evaluator import FULL_BREADTH, Evaluator
from game.ai.nodes import LookedAhead, Node, Solved
from game.ai.stakes import Stakes
from game.rules import ROLLS

_PLAIN_ROLL = ROLLS.index((4, 2))
LOOKAHEAD_COST = 450  # The positions in one roll's lookahead, typically.


def look_ahead(board: bytes, evaluator: Evaluator, stakes: Stakes, breadth: int = FULL_BREADTH) -> LookedAhead:
    """Weighs at most `breadth` replies to a roll. `stakes` are those of the side on roll."""
    shortlists = evaluator.likely_replies(board, breadth)
    nodes = iter(evaluator.nodes(list(chain.from_iterable(shortlists))))
    plain = stakes.for_plays.played_out

    def by_worth(node: Node) -> float:
        return node.worth(stakes)

    def by_chances(node: Node) -> float:
        return plain(node.chances)

    # Where the other side would cash whatever is played, the first is kept: the scout's best if the game goes on.
    merit = by_chances if evaluator.is_race(board) else by_worth
    replies = [max(islice(nodes, len(each)), key=merit) if len(each) > 1 else next(nodes) for each in shortlists]
    return LookedAhead(board, replies)


def deepened(node: Node, evaluator: Evaluator, stakes: Stakes, breadth: int = FULL_BREADTH) -> Node:
    """One roll further along every line. `stakes` are those of the side on roll."""
    if isinstance(node, LookedAhead):
        return LookedAhead(node.board, [deepened(reply, evaluator, stakes.flipped, breadth) for reply in node.replies])
    if node.is_over or isinstance(node, Solved):
        return node
    return look_ahead(node.board, evaluator, stakes, breadth)


def cost_of_deepening(node: Node, evaluator: Evaluator, breadth: int) -> int:
    """In positions, roughly. One side can have ten times the other's plays, so a second roll is sampled."""
    if not isinstance(node, LookedAhead):
        return LOOKAHEAD_COST
    before, sample = evaluator.positions, node.replies[_PLAIN_ROLL]
    if not sample.is_over:
        evaluator.likely_replies(sample.board, breadth)
    return len(ROLLS) * max(evaluator.positions - before, LOOKAHEAD_COST)


def solved_if_short(nodes: list[Node], evaluator: Evaluator, budget: int) -> list[Node]:
    """For the plays of one roll: all or none, so that they stay comparable."""
    endgame = budget >= LOOKAHEAD_COST and evaluator.endgame([node.board for node in nodes], budget)
    return [Solved(node, endgame) for node in nodes] if endgame else nodes
