"""Ranks the plays of a roll, spending a budget of positions on the few that could be best."""

from game.ai.answers import RankedPlay
from game.ai.boards import board_of
from game.ai.evaluator import Evaluator, chances_of
from game.ai.search import LOOKAHEAD_COST, Node, nodes_of
from game.ai.stakes import stakes_of
from game.rules import ROLLS, GameError, Play, Position, Situation, legal_plays

# For each roll of lookahead: how many plays get it at most, and how far behind the best they may be.
_FILTERS = ((8, 0.12), (4, 0.04))


def rank(
    situation: Situation, evaluator: Evaluator, budget: int, also: Position | None = None, at_least: int = 1
) -> list[RankedPlay]:
    """Every play, the best first. The play that leads to `also`, and the `at_least` best, are searched in any case."""
    position, roll = situation.position, situation.roll
    if roll is None:
        raise GameError("the dice are not rolled yet")
    plays = legal_plays(position, roll, situation.terms.variant) or [Play((), position)]
    stakes = stakes_of(situation)
    boards = [board_of(play.result) for play in plays]
    nodes = dict(zip(plays, nodes_of(boards, evaluator), strict=True))
    for play, board in zip(plays, boards, strict=True):
        if situation.terms.draws and (ending := situation.ending(play.result)):
            nodes[play] = Node(board, chances_of(ending), is_over=True)

    def judged(candidates: list[Play], depth: int) -> list[RankedPlay]:
        found = [RankedPlay(p, stakes.equity(nodes[p].worth(stakes)), nodes[p].chances, depth) for p in candidates]
        return sorted(found, key=lambda each: -each.equity)

    ranked, dropped = judged(plays, 0), list[RankedPlay]()
    limit = evaluator.positions + budget
    cost = LOOKAHEAD_COST
    for depth, (most, margin) in enumerate(_FILTERS, start=1):
        affordable = (limit - evaluator.positions) // cost
        close = [each for each in ranked[:most] if each.equity > ranked[0].equity - margin]
        chosen = [*ranked[:1], *(each for each in ranked if each.play.result == also), *close, *ranked[:at_least]]
        candidates = list(dict.fromkeys(each.play for each in chosen))[: max(affordable, 0)]
        if len(candidates) < 2:
            break
        before = evaluator.positions
        for count, play in enumerate(candidates):
            if evaluator.positions >= limit and count >= 2:
                del candidates[count:]
                break
            nodes[play].deepen(evaluator, stakes)
        cost = len(ROLLS) * max((evaluator.positions - before) // len(candidates), LOOKAHEAD_COST)
        deeper = judged(candidates, depth)
        # Plays left behind keep their distance from the old leader, so that the list stays comparable.
        shift = next(each.equity for each in deeper if each.play == ranked[0].play) - ranked[0].equity
        behind = [*(each for each in ranked if each.play not in candidates), *dropped]
        ranked, dropped = deeper, [each._replace(equity=each.equity + shift) for each in behind]
    return sorted([*ranked, *dropped], key=lambda each: -each.equity)
