"""Ranks the plays of a roll, spending a budget of positions on the few that could be best."""

from math import sqrt
from typing import NamedTuple

from game.ai.answers import RankedPlay
from game.ai.boards import board_of
from game.ai.evaluator import FULL_BREADTH, Evaluator, chances_of
from game.ai.nodes import ROLL_CHANCES, Ended, LookedAhead, Node, Solved
from game.ai.search import EVERY_ROLL, LOOKAHEAD_COST, cost_of_lookahead, first_roll, second_roll, solved_if_short
from game.ai.stakes import Stakes, stakes_of
from game.rules import ROLLS, GameError, Play, Position, Situation, legal_plays


class _Shortlist(NamedTuple):
    most: int
    margin: float  # How far behind the best a play may be.


_FOR_ONE_ROLL, _IN_A_RACE = _Shortlist(8, 0.08), _Shortlist(3, 0.004)  # A race gains nothing from a second roll.
_FOR_TWO_ROLLS, _WIDEST_MARGIN = _Shortlist(4, 0.01), 0.04  # It is wider, the more the first roll has changed.
_NARROW_BREADTH = 2  # What a short list of replies misses two rolls on, it misses for all the plays alike.
# The second roll is searched for a few first rolls at a time, the doubles last. A play leaves once it is too far
# behind for the rest to make up. Stepping by eight mixes high and low rolls.
_MIXED_ROLLS = sorted(EVERY_ROLL, key=lambda index: (ROLLS[index].is_double, 8 * index % len(ROLLS)))
_STAGES = (_MIXED_ROLLS[:5], _MIXED_ROLLS[5:10], _MIXED_ROLLS[10:15], _MIXED_ROLLS[15:])
_SHARE_OF_MARGIN = 0.55
_TIE_DIGITS = 9  # Equities that agree so far differ only by rounding.


def rank(
    situation: Situation, evaluator: Evaluator, budget: int, also: Position | None = None, at_least: int = 1
) -> list[RankedPlay]:
    """Every play, the best first. The play that leads to `also`, and the `at_least` best, are searched in any case."""
    search = _Search(situation, evaluator, budget, also, at_least)
    if budget >= LOOKAHEAD_COST:
        search.run()
    return search.ranked


class _Search:
    def __init__(
        self, situation: Situation, evaluator: Evaluator, budget: int, also: Position | None, at_least: int
    ) -> None:
        position, roll = situation.position, situation.roll
        if roll is None:
            raise GameError("the dice are not rolled yet")
        self._evaluator, self._stakes, self._also, self._at_least = evaluator, stakes_of(situation), also, at_least
        self._limit = evaluator.positions + budget
        plays = legal_plays(position, roll, situation.terms.variant) or [Play((), position)]
        nodes = solved_if_short(evaluator.nodes([board_of(play.result) for play in plays]), evaluator, budget)
        self._nodes = dict(zip(plays, nodes, strict=True))
        for play, node in self._nodes.items():
            if situation.terms.draws and (ending := situation.ending(play.result)):
                self._nodes[play] = Ended(node.board, chances_of(ending))
        self._is_race = evaluator.is_race(board_of(position)) and not isinstance(nodes[0], Solved)
        self.ranked = self._judged(plays, depth=0)

    def run(self) -> None:
        plays = self._contenders(self.ranked, _IN_A_RACE if self._is_race else _FOR_ONE_ROLL)
        if len(plays) > 1:
            del plays[self._affordable(plays[0], FULL_BREADTH) :]
        if len(plays) < 2:
            return
        was = {each.play: each.equity for each in self.ranked}
        searched = first_roll([self._nodes[play] for play in plays], self._evaluator, self._stakes.flipped)
        deeper = self._take_in(plays, searched, depth=1)
        if not self._is_race:
            changes = [each.equity - was[each.play] for each in deeper]
            margin = min(_FOR_TWO_ROLLS.margin + (max(changes) - min(changes)) / 3, _WIDEST_MARGIN)
            self._search_second_roll(deeper, _FOR_TWO_ROLLS._replace(margin=margin))

    def _search_second_roll(self, deeper: list[RankedPlay], shortlist: _Shortlist) -> None:
        plays = self._contenders(deeper, shortlist)
        if len(plays) < 2:
            return
        lookaheads, unseen = self._affordable(plays[0], _NARROW_BREADTH), 1.0
        del plays[max(lookaheads // len(ROLLS), 2) :]
        for rolls in _STAGES:
            lookaheads -= len(plays) * len(rolls)
            if len(plays) < 2 or lookaheads < 0 or self._evaluator.positions > self._limit:
                return
            stakes = self._stakes.flipped
            searched = [second_roll(self._nodes[p], self._evaluator, stakes, _NARROW_BREADTH, rolls) for p in plays]
            deeper = self._take_in(plays, searched, depth=2 if rolls is _STAGES[-1] else 1)
            unseen -= sum(ROLL_CHANCES[roll] for roll in rolls)
            margin = _SHARE_OF_MARGIN * shortlist.margin * sqrt(abs(unseen))
            plays = self._contenders(deeper, shortlist._replace(margin=margin))

    def _contenders(self, ranked: list[RankedPlay], shortlist: _Shortlist) -> list[Play]:
        """Those that matter most come first, since the budget may not reach to all."""
        named = [each for each in ranked if each.play.result == self._also]
        close = [each for each in ranked[: shortlist.most] if each.equity > ranked[0].equity - shortlist.margin]
        return list(dict.fromkeys(each.play for each in [ranked[0], *named, *close, *ranked[: self._at_least]]))

    def _affordable(self, play: Play, breadth: int) -> int:
        """How many lookaheads like this play's next the rest of the budget pays for."""
        cost = cost_of_lookahead(self._nodes[play], self._evaluator, breadth)
        return max(self._limit - self._evaluator.positions, 0) // cost

    def _take_in(self, plays: list[Play], nodes: list[Node], depth: int) -> list[RankedPlay]:
        """Ranks all the plays again, and returns those that were searched."""
        self._nodes.update(zip(plays, nodes, strict=True))
        deeper = self._judged(plays, depth)
        self.ranked = best_first([*deeper, *left_behind(self.ranked, deeper)], self._stakes)
        return deeper

    def _judged(self, plays: list[Play], depth: int) -> list[RankedPlay]:
        stakes, nodes = self._stakes, self._nodes
        found = [
            RankedPlay(play, stakes.equity(nodes[play].worth(stakes)), nodes[play].chances, depth) for play in plays
        ]
        return best_first(_in_order_of_chances(found, stakes) if self._is_race else found, stakes)


def best_first(plays: list[RankedPlay], stakes: Stakes) -> list[RankedPlay]:
    """Plays tie when a double will be passed after any of them. Then the first is the best if the game goes on."""
    rounded = [each._replace(equity=round(each.equity, _TIE_DIGITS)) for each in plays]
    return sorted(rounded, key=lambda each: (-each.equity, -stakes.for_plays.played_out(each.chances)))


def left_behind(before: list[RankedPlay], deeper: list[RankedPlay]) -> list[RankedPlay]:
    """The plays that were not searched again keep their distance from the best that was, to stay comparable."""
    now = {each.play: each.equity for each in deeper}
    shift = next(now[each.play] - each.equity for each in before if each.play in now)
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
