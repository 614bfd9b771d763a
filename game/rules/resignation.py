"""What it costs to give up a game: the worst that could still happen."""

from collections.abc import Callable

from game.rules.endings import all_off, in_enemy_home
from game.rules.position import BAR, HEAD_ON, HOME, OFF, Position, opposite, side
from game.rules.roll import Roll
from game.rules.situation import Situation
from game.rules.steps import moved, obstacle
from game.rules.worst_dice import fewest_turns_to_bear_off, is_sure_to_bear_off, turns_to_reach

NOBODY = side({})
PAST_KOKS = opposite(HOME) - 1

# Whether a side's counts are good enough. While it has dice left to play, whether they may still become so.
Goal = Callable[[bytes, tuple[int, ...]], bool]


def resignation_cost(situation: Situation, *, on_roll: bool = True) -> int:
    """The points that the side on roll loses by resigning the game, or the other side if `on_roll` is false."""
    mine = situation if on_roll else situation.flipped()
    terms, (loser, winner, _, _) = mine.terms, mine.position
    if loser[OFF] or terms.mars_value == 1 or mine.jacoby_applies:
        return mine.cube.value
    if terms.variant.one_way or mine.position.in_contact:
        return mine.cube.value * terms.koks_value

    # The loser's turns for which no dice have been thrown yet.
    turns = _fastest_finish(winner, None if on_roll else situation.roll) - (not on_roll or mine.roll is not None)
    if terms.draws and not mine.started:
        turns += 1

    def saves_mars(counts: bytes, dice: tuple[int, ...]) -> bool:
        if dice and not counts[OFF]:
            return fewest_turns_to_bear_off(counts, sum(dice)) <= turns
        return is_sure_to_bear_off(counts, turns)

    def saves_koks(counts: bytes, dice: tuple[int, ...]) -> bool:
        return turns_to_reach(counts, PAST_KOKS, sum(dice)) <= turns

    if turns >= 0 and _can_reach(saves_mars, loser, mine.roll):
        return mine.cube.value
    if in_enemy_home(loser) and not (turns >= 0 and _can_reach(saves_koks, loser, mine.roll)):
        return mine.cube.value * terms.koks_value
    return mine.cube.value * terms.mars_value


def _fastest_finish(counts: bytes, roll: Roll | None) -> int:
    """The turns that a side needs to bear off if it throws nothing but 6-6, after the roll that it already has."""
    turns = -(-_sixes(counts) // 4)
    keeps_pace = not roll or _can_reach(lambda after, dice: _sixes(after) - len(dice) <= 4 * (turns - 1), counts, roll)
    return turns if keeps_pace else turns + 1


def _sixes(counts: bytes) -> int:
    """The steps of six that bear off everything."""
    return sum(sum(counts[point:]) for point in range(1, BAR + 1, 6))


def _can_reach(goal: Goal, counts: bytes, roll: Roll | None) -> bool:
    """By some play of the roll, if there is one, with nobody in the way."""

    def search(counts: bytes, dice: tuple[int, ...], furthest_back: int) -> bool:
        is_hopeful = goal(counts, dice)
        if not is_hopeful or not dice or all_off(counts):
            return is_hopeful
        position, die = Position(counts, NOBODY), dice[0]
        # The steps of a double can always be made from back to front, which spares trying them in any other order.
        return any(
            search(moved(counts, start, max(start - die, OFF)), dice[1:], start if die == dice[-1] else BAR)
            for start in range(furthest_back, OFF, -1)
            if counts[start] and not obstacle(position, start, die, HEAD_ON)
        )

    return any(search(counts, dice, BAR) for dice in ({roll.dice, roll.dice[::-1]} if roll else [()]))
