"""Ranks the plays of a roll, spending a budget of positions on the few that could be best."""

from game.ai.answers import RankedPlay
from game.ai.boards import board_of
from game.ai.evaluator import FULL_BREADTH, Evaluator, chances_of
from game.ai.nodes import Ended, LookedAhead, Solved
from game.ai.search import cost_of_deepening, deepened, solved_if_short
from game.ai.stakes import Stakes, stakes_of
from game.rules import ROLLS, GameError, Play, Position, Situation, legal_plays

# For each roll of lookahead: how many plays get it at most, and how many replies to a roll are weighed. What a narrow
# list of replies misses two rolls on, it misses for all the plays alike.
_WIDTHS = ((8, FULL_BREADTH), (4, 2))
_FIRST_MARGIN = 0.12  # How far behind the best a play may be, to be looked at.
_LEAST_MARGIN, _WIDEST_MARGIN = 0.01, 0.06  # For the second roll it is wider, the more the first has changed.
_TIE_DIGITS = 9  # Equities that agree so far differ only by rounding.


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
    nodes = dict(zip(plays, solved_if_short(evaluator.nodes(boards), evaluator, budget), strict=True))
    for play, board in zip(plays, boards, strict=True):
        if situation.terms.draws and (ending := situation.ending(play.result)):
            nodes[play] = Ended(board, chances_of(ending))
    follows_chances = evaluator.is_race(board_of(position)) and not isinstance(nodes[plays[0]], Solved)

    def judged(candidates: list[Play], depth: int) -> list[RankedPlay]:
        found = [RankedPlay(p, stakes.equity(nodes[p].worth(stakes)), nodes[p].chances, depth) for p in candidates]
        return _in_order_of_chances(found, stakes) if follows_chances else best_first(found, stakes)

    ranked, dropped = judged(plays, 0), list[RankedPlay]()
    limit = evaluator.positions + budget
    margin = _FIRST_MARGIN
    for depth, (most, breadth) in enumerate(_WIDTHS, start=1):
        close = [each for each in ranked[:most] if each.equity > ranked[0].equity - margin]
        chosen = [*ranked[:1], *(each for each in ranked if each.play.result == also), *close, *ranked[:at_least]]
        candidates = list(dict.fromkeys(each.play for each in chosen))
        if len(candidates) > 1:
            cost = cost_of_deepening(nodes[candidates[0]], evaluator, breadth)
            del candidates[max(limit - evaluator.positions, 0) // cost :]
        if len(candidates) < 2:
            break
        for count, play in enumerate(candidates):
            if evaluator.positions >= limit and count >= 2:
                del candidates[count:]
                break
            nodes[play] = deepened(nodes[play], evaluator, stakes.flipped, breadth)
        deeper = judged(candidates, depth)
        was = {each.play: each.equity for each in ranked}
        changes = [each.equity - was[each.play] for each in deeper]
        margin = min(_LEAST_MARGIN + (max(changes) - min(changes)) / 3, _WIDEST_MARGIN)
        ranked, dropped = deeper, left_behind([*ranked, *dropped], deeper)
    return best_first([*ranked, *dropped], stakes)


def best_first(plays: list[RankedPlay], stakes: Stakes) -> list[RankedPlay]:
    """Plays tie when a double will be passed after any of them. Then the first is the best if the game goes on."""
    rounded = [each._replace(equity=round(each.equity, _TIE_DIGITS)) for each in plays]
    return sorted(rounded, key=lambda each: (-each.equity, -stakes.for_plays.played_out(each.chances)))


def left_behind(before: list[RankedPlay], deeper: list[RankedPlay]) -> list[RankedPlay]:
    """The plays that were not looked at again keep their distance from the old leader, so that all stay comparable."""
    now = {each.play: each.equity for each in deeper}
    shift = now[before[0].play] - before[0].equity
    return [each._replace(equity=each.equity + shift) for each in before if each.play not in now]


def last_turn(situation: Situation, evaluator: Evaluator) -> LookedAhead:
    """With draws: the turn after the other side has borne off, in which every roll ends the game."""
    bests = [rank(situation._replace(roll=roll), evaluator, 0)[0] for roll in ROLLS]
    replies = [Ended(board_of(best.play.result), best.chances) for best in bests]
    return LookedAhead(board_of(situation.position.flipped()), replies)


def _in_order_of_chances(plays: list[RankedPlay], stakes: Stakes) -> list[RankedPlay]:
    """In a race the cube's worth grows with the chances, which are known far better. So they decide the order."""
    equities = sorted((each.equity for each in plays), reverse=True)
    ordered = sorted(plays, key=lambda each: -stakes.for_plays.played_out(each.chances))
    return [each._replace(equity=equity) for each, equity in zip(ordered, equities, strict=True)]
