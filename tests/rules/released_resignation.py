"""The search by which the first release prices a resignation. Its pages and stored logs count on these answers."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from game.rules.endings import in_enemy_home
from game.rules.plays import legal_plays
from game.rules.position import HOME, OFF, Position, opposite, side
from game.rules.roll import ROLLS, Roll
from game.rules.situation import Situation
from game.rules.steps import moved, open_steps

NOBODY = side({})
WORST_PIPS = 3  # Of 2-1.
UNKNOWN = 100  # More turns than any race has.


class Distance(NamedTuple):
    """How far a side is from being out of some danger. Both are 0 once it is."""

    most_turns: int
    fewest_pips: int


def resignation_cost(situation: Situation, *, on_roll: bool = True) -> int:
    """The points that the side on roll loses by resigning the game, or the other side if `on_roll` is false."""
    mine = situation if on_roll else situation.flipped()
    terms, (loser, winner, _, _) = mine.terms, mine.position
    if loser[OFF] or terms.mars_value == 1:
        return mine.cube.value
    if mine.position.in_contact:
        return mine.cube.value * terms.koks_value

    turns = _fastest_finish(winner, None if on_roll else situation.roll) - (not on_roll)
    if terms.draws and not mine.started:
        turns += 1
    if _is_sure(_to_save_mars, loser, mine.roll, turns):
        return mine.cube.value
    if in_enemy_home(loser) and not _is_sure(_to_save_koks, loser, mine.roll, turns):
        return mine.cube.value * terms.koks_value
    return mine.cube.value * terms.mars_value


def _fastest_finish(counts: bytes, roll: Roll | None) -> int:
    """The turns that a side needs to bear off if it throws nothing but 6-6, after the roll that it already has."""
    if roll:
        return 1 + min(_fastest_finish(play.result.mine, None) for play in legal_plays(Position(counts, NOBODY), roll))
    sixes = sum(count * -(-point // 6) for point, count in enumerate(counts))
    return -(-sixes // 4)


def _pips_above(counts: bytes, goal: int) -> int:
    return sum(count * pips for pips, count in enumerate(counts[goal:]))


def _ample_turns(counts: bytes, goal: int) -> int:
    """Enough to bring all down to the goal: a turn gains three pips, less at most one for a checker that arrives."""
    return -(-(_pips_above(counts, goal) + sum(counts[goal + 1 :])) // WORST_PIPS)


def _to_save_mars(counts: bytes) -> Distance:
    if counts[OFF]:
        return Distance(0, 0)
    pips = _pips_above(counts, HOME) + next((point for point in range(1, HOME) if counts[point]), HOME)
    # From a home with checkers on 4, 5 and 6 only 2-1 can miss, and only once.
    gaps = counts[4 : HOME + 1].count(0)
    return Distance(_ample_turns(counts, HOME) + 2 + UNKNOWN * gaps, pips)


def _to_save_koks(counts: bytes) -> Distance:
    goal = opposite(HOME) - 1
    return Distance(_ample_turns(counts, goal), _pips_above(counts, goal))


@lru_cache(maxsize=8)  # One resignation asks several times: to show the cost, to check it, and to pay it.
def _is_sure(measure: Callable[[bytes], Distance], start: bytes, roll: Roll | None, turns: int) -> bool:
    """Whether good play covers the distance in so many turns, whatever the dice.

    Every roll is tried, because 2-1 is not always the worst: 5-4 bears nothing off while the 6 point holds the rest.
    """
    distance = cache(measure)
    suspects = list(ROLLS)  # The roll that missed last is tried first, since it will probably miss again.

    @cache
    def before_rolling(counts: bytes, turns: int) -> bool:
        most_turns, fewest_pips = distance(counts)
        if most_turns <= turns or fewest_pips > WORST_PIPS * turns:
            return most_turns <= turns
        miss = next((roll for roll in tuple(suspects) if not with_roll(counts, roll, turns)), None)
        if miss:
            suspects.remove(miss)
            suspects.insert(0, miss)
        return not miss

    def with_roll(counts: bytes, roll: Roll, turns: int) -> bool:
        orders = {roll.dice, roll.dice[::-1]}
        return any(
            before_rolling(result, turns - 1)
            for dice in sorted(orders, reverse=True)
            for result in results(counts, dice)
        )

    def results(counts: bytes, dice: tuple[int, ...]) -> Iterator[bytes]:
        if not dice or not distance(counts).fewest_pips:
            yield counts
            return
        for after in best_first(counts, dice[0]):
            yield from results(after, dice[1:])

    @cache
    def best_first(counts: bytes, die: int) -> list[bytes]:
        steps = open_steps(Position(counts, NOBODY), die)
        return sorted((moved(counts, step.start, step.end) for step in steps), key=distance)

    return turns > 0 and (with_roll(start, roll, turns) if roll else before_rolling(start, turns))
