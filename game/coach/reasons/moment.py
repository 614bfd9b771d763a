"""Why this is the time for a bold play: a weakness of the opponent's, tested by mending it."""

from typing import TYPE_CHECKING

from game.coach.reasons.board import STRONG, Side
from game.coach.reasons.claims import NO_MISTAKE, Fact, Moment, Trait
from game.rules import BAR, HOME, Situation, opposite

if TYPE_CHECKING:
    from game.ai.computer import Computer

WEAK = 2  # Home points.


def moment(computer: "Computer", faced: list[Situation], *, is_hit: bool) -> Moment | None:
    """`faced` is what the opponent has after the bold play, and after the other."""
    foe, unhit = (Side(each.position) for each in faced)
    free = [at for at in range(HOME, 0, -1) if not any(each.position.theirs[opposite(at)] for each in faced)]
    blots, empty = ([at for at in free if foe.counts[at] == unhit.counts[at] == count] for count in (1, 0))
    weak = {
        Fact(Trait.OPEN_BOARD, foe.home_points): foe.home_points <= min(WEAK, foe.foe.home_points),
        Fact(Trait.HOME_BLOTS, len(blots)): len(blots) > (foe.home_points >= STRONG),
    }
    facts = [fact for fact, holds in weak.items() if holds]

    def lead(situations: list[Situation]) -> float:
        bold, other = (computer.judge_cube(each, 0).no_double for each in situations)
        return other - bold

    if facts and lead(faced) - lead([_mended(each, (blots + empty)[:WEAK]) for each in faced]) < NO_MISTAKE / 2:
        facts = []
    is_kept_out = foe.on_bar and unhit.on_bar
    facts += [Fact(Trait.ON_BAR, foe.on_bar)] if is_kept_out and not is_hit and foe.home_points <= STRONG else []
    return Moment(tuple(facts)) if facts else None


def _mended(situation: Situation, points: list[int]) -> Situation:
    """With those home points made, from the tallest stacks."""
    counts = bytearray(situation.position.mine)
    for point in points:
        while counts[point] < 2 < counts[tallest := max(range(1, BAR), key=counts.__getitem__)]:
            counts[tallest], counts[point] = counts[tallest] - 1, counts[point] + 1
    return situation._replace(position=situation.position._replace(mine=bytes(counts)))
