"""What shows only a turn later, in bearing in or off with an enemy behind: a blot that is only put off."""

from typing import TYPE_CHECKING

from game.coach.reasons.claims import BlotToCome
from game.coach.reasons.deeds import exposed_blots
from game.coach.reasons.rolls import LEAST_SHARE, Outcome, mean, outcomes

if TYPE_CHECKING:
    from game.ai.computer import Computer

LEAST_GAIN = 0.07  # In the chance of a blot, for the difference to be worth telling.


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
