"""Ranks the plays of a roll, spending a budget of positions on the few that could be best."""

from game.ai.answers import RankedPlay
from game.ai.boards import board_of
from game.ai.evaluator import FULL_BREADTH, Evaluator, chances_of
from game.ai.search import Node, nodes_of, solved_if_short
from game.ai.stakes import stakes_of
from game.rules import GameError, Play, Position, Situation, legal_plays

# For each roll of lookahead: how many plays get it at most, and how many replies to a roll are weighed. What a narrow
# list of replies misses two rolls on, it misses for all the plays alike.
_WIDTHS = ((8, FULL_BREADTH), (4, 2))
_FIRST_MARGIN = 0.12  # How far behind the best a play may be, to be looked at.
_LEAST_MARGIN, _WIDEST_MARGIN = 0.01, 0.06  # For the second roll it is wider, the more the first has changed.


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
    nodes = dict(zip(plays, solved_if_short(nodes_of(boards, evaluator), evaluator, budget), strict=True))
    for play, board in zip(plays, boards, strict=True):
        if situation.terms.draws and (ending := situation.ending(play.result)):
            nodes[play] = Node(board, chances_of(ending), is_over=True)

    def judged(candidates: list[Play], depth: int) -> list[RankedPlay]:
        found = [RankedPlay(p, stakes.equity(nodes[p].worth(stakes)), nodes[p].chances, depth) for p in candidates]
        return sorted(found, key=lambda each: -each.equity)

    ranked, dropped = judged(plays, 0), list[RankedPlay]()
    limit = evaluator.positions + budget
    margin = _FIRST_MARGIN
    for depth, (most, breadth) in enumerate(_WIDTHS, start=1):
        close = [each for each in ranked[:most] if each.equity > ranked[0].equity - margin]
        chosen = [*ranked[:1], *(each for each in ranked if each.play.result == also), *close, *ranked[:at_least]]
        candidates = list(dict.fromkeys(each.play for each in chosen))
        if len(candidates) > 1:
            cost = nodes[candidates[0]].cost_of_deepening(evaluator, breadth)
            del candidates[max(limit - evaluator.positions, 0) // cost :]
        if len(candidates) < 2:
            break
        for count, play in enumerate(candidates):
            if evaluator.positions >= limit and count >= 2:
                del candidates[count:]
                break
            nodes[play].deepen(evaluator, stakes, breadth)
        deeper = judged(candidates, depth)
        was = {each.play: each.equity for each in ranked}
        changes = [each.equity - was[each.play] for each in deeper]
        margin = min(_LEAST_MARGIN + (max(changes) - min(changes)) / 3, _WIDEST_MARGIN)
        # Plays left behind keep their distance from the old leader, so that the list stays comparable.
        shift = next(each.equity for each in deeper if each.play == ranked[0].play) - ranked[0].equity
        behind = [*(each for each in ranked if each.play not in candidates), *dropped]
        ranked, dropped = deeper, [each._replace(equity=each.equity + shift) for each in behind]
    return sorted([*ranked, *dropped], key=lambda each: -each.equity)
