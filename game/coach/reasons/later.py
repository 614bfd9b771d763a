"""What shows only a turn later: a blot that is only put off, or a shot that the opponent cannot help leaving."""

from typing import TYPE_CHECKING

from game.ai.features import shots, survey
from game.coach.reasons.board import BACK, MIDPOINT, exposed_blots
from game.coach.reasons.claims import BlotToCome, ShotToCome
from game.coach.reasons.rolls import FEW, LEAST_SHARE, Outcome, gap_from, mean, outcomes
from game.rules import BAR, opposite, rearmost

if TYPE_CHECKING:
    from game.ai.computer import Computer

LEAST_GAIN = 0.07  # In the chance of a blot or a hit, for the difference to be worth telling.


def shot_to_come(best: list[Outcome], other: list[Outcome], gap: float) -> ShotToCome | None:
    """From the replies, and tested as their events are. A hit at home may not be taken, so it is not counted."""

    def shots_after(reply: Outcome) -> int:
        mover, enemy = survey(reply.result.theirs), survey(reply.result.mine)
        _all, _twice, outside, _deep = shots(mover.occupied, reply.result.theirs[BAR], enemy.targets, enemy.walls)
        return outside

    enemy = best[0].situation.position.mine
    if enemy != other[0].situation.position.mine or BACK <= rearmost(enemy) < BAR:  # Or the game is about other things.
        return None
    ours, theirs = (mean((each.roll, shots_after(each) / 36) for each in replies) for replies in (best, other))
    worth = -gap_from(best, other, lambda first, second: abs(shots_after(first) - shots_after(second)) >= FEW)
    kept, left = best[0].situation.position.theirs, other[0].situation.position.theirs
    only_kept = (point for point in range(MIDPOINT, BAR) if kept[point] and not left[point])
    guard = max((point for point in only_kept if opposite(point) < rearmost(enemy)), default=0)
    return ShotToCome(ours, theirs, guard) if ours - theirs >= LEAST_GAIN and worth >= LEAST_SHARE * gap else None


def blot_to_come(computer: "Computer", best: list[Outcome], other: list[Outcome], gap: float) -> BlotToCome | None:
    """From the mover's own next rolls. It is tested by its price: what a blot costs, times the added chance."""
    exposed: list[Outcome] = []
    safe: list[Outcome] = []

    def chance_after(first: Outcome) -> float:
        if exposed_blots(first.result):
            return 1
        if not first.situation.terms.variant.in_contact(first.result):
            return 0
        seconds = outcomes(computer, first.situation.after(first.result).flipped())
        blotting = [second for second in seconds if exposed_blots(second.result)]
        exposed.extend(blotting)
        safe.extend(second for second in seconds if second not in blotting)
        return sum(second.roll.ways for second in blotting) / 36

    ours, theirs = (mean((first.roll, chance_after(first)) for first in firsts) for firsts in (best, other))
    if theirs - ours < LEAST_GAIN or not (exposed and safe):
        return None
    with_blot, without = (mean((each.roll, each.equity) for each in group) for group in (exposed, safe))
    return BlotToCome(ours, theirs) if (theirs - ours) * (without - with_blot) >= LEAST_SHARE * gap else None
