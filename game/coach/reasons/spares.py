"""A spare checker that the better play aims at an open point, tested by moving that checker alone."""

from collections import Counter
from typing import TYPE_CHECKING

from game.coach.reasons.board import BACK, BAR_POINT, MIDPOINT, STRONG
from game.coach.reasons.claims import Builder
from game.coach.reasons.comparison import Comparison
from game.coach.reasons.deeds import builders
from game.coach.reasons.rolls import ways
from game.coach.reasons.stages import Stage
from game.rules import HOME, Position, opposite

if TYPE_CHECKING:
    from game.ai.computer import Computer

LEAST_SHARE = 0.5  # Of the gap.


def builder(computer: "Computer", plays: Comparison) -> Builder | None:
    """It is put where the other play has it, and that play is given it. Each is paired with its nearest counterpart."""
    best, other = plays.results
    if best.theirs != other.theirs or not (wanted := _wanted(plays)):
        return None

    def worth(position: Position) -> float:
        return -computer.judge_cube(plays.situation.after(position), 0).no_double

    ours, theirs = (Counter(dict(enumerate(each.mine))) for each in plays.results)
    found: dict[Builder, float] = {}
    for here, there in zip((ours - theirs).elements(), (theirs - ours).elements(), strict=True):
        undone = _moved(best, here, there)
        aimed = [at for at in wanted if at < here and builders(best, at) > builders(undone, at)]
        if aimed and HOME <= here < MIDPOINT and best.mine[here] != 2:
            gains = worth(best) - worth(undone), worth(_moved(other, there, here)) - worth(other)
            found[Builder(here, tuple(aimed[:2]))] = sum(gains) / 2
    return max((each for each in found if found[each] >= LEAST_SHARE * plays.gap), key=found.__getitem__, default=None)


def _wanted(plays: Comparison) -> list[int]:
    """The open points that would block, or hold a checker that is hit. The other play must not make them more often."""
    me, foe = plays.best, plays.best.foe
    if not plays.is_backgammon or me.off or plays.stage in (Stage.SAVING, Stage.BEARING, Stage.COMING_HOME):
        return []
    if foe.last > BACK:
        deep = (2, 1) if foe.on_bar and me.home_points >= STRONG - 1 else ()
        good = [at for at in (6, 5, 4, BAR_POINT, 3, 8, *deep) if at > opposite(foe.last)]
    else:
        good = [6, 5, 4, 3] if me.last > MIDPOINT and me.lead < 0 else []
    free = (at for at in good if max(me.counts[at], foe.counts[opposite(at)]) < 2)
    return [at for at in free if ways(plays.next_rolls[0], at) >= max(ways(plays.next_rolls[1], at), 1)]


def _moved(position: Position, start: int, end: int) -> Position:
    return position._replace(mine=bytes(count + (at == end) - (at == start) for at, count in enumerate(position.mine)))
