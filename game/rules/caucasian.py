"""The Caucasian ban on hitting and running at home."""

from collections.abc import Sequence

from game.rules.position import HOME, OFF, Position
from game.rules.steps import Refusal, Step


def no_hit_and_run(before: Position, steps: Sequence[Step]) -> Refusal | None:
    """A checker that hits in its own home may not, in that turn, join its own side or bear off."""
    mine = list(before.mine)
    hitters: set[int] = set()
    for start, end, _, hit in steps:
        to_safety = end == OFF or mine[end] > 0
        alone = mine[start] == 1
        if start in hitters and not to_safety:
            hitters.remove(start)
            # Of a covered pair either may have left, so neither is bound: the one die left moves only one of them.
            if alone:
                hitters.add(end)
        elif start in hitters and alone:
            return Refusal.HIT_AND_RUN
        if hit and end <= HOME:
            hitters.add(end)
        mine[start] -= 1
        mine[end] += 1
    return None
