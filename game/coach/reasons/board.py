"""What a player sees on the board without thinking ahead. Each is said of the mover."""

from functools import cached_property
from itertools import groupby

from game.rules import BAR, HOME, OFF, STANDARD, Position, Variant, opposite, rearmost

BAR_POINT = HOME + 1
BACK = opposite(BAR_POINT)  # From here on a checker is a back checker.
MIDPOINT = 13
DEEP = 2  # A checker on this point or lower is out of play.
SHORTEST_PRIME = 4
ANCHORS = (20, 21, 18, 19, 22, 23, 24)  # The best first.
DEEP_ANCHOR = 22  # From here back an anchor can be shut in.
CLEAR_LEAD = 0.05  # Of the pips left.
LITTLE_TIME = 16  # In pips: two rolls.
STRONG = 4  # Home points, or points in a row.
CRASHED = 9  # Checkers on the three lowest points.
LUCKY_PIPS = 20  # What a large double and the opponent's wastage can make up.


def race_leader(position: Position) -> int:
    """1 if the mover clearly leads, -1 if it clearly trails, or else 0."""
    lead = position.their_pips - position.my_pips
    return 0 if abs(lead) < CLEAR_LEAD * min(position.my_pips, position.their_pips) else 1 if lead > 0 else -1


def caught(before: Position, after: Position) -> int:
    """The enemy checkers that a play hits, or leaves pinned."""
    return after.theirs[BAR] - before.theirs[BAR] + len(after.their_pinned - before.their_pinned)


def exposed_blots(position: Position) -> int:
    """The mover's lone checkers that an enemy checker has still to pass, where the sides meet head on."""
    ahead = range(opposite(rearmost(position.theirs)) + 1, BAR)
    at_risk = (point for point in ahead if point not in position.my_pinned and not position.theirs[opposite(point)])
    return sum(position.mine[point] == 1 for point in at_risk)


def home_points(counts: bytes) -> int:
    return sum(count > 1 for count in counts[1 : HOME + 1])


def longest_block(position: Position, variant: Variant) -> int:
    """The most points in a row that the mover holds in the way of the other side's last checker."""
    ahead = range(1, min(rearmost(position.theirs), BAR))
    held = (position.mine[variant.opposite(point)] >= variant.holding for point in ahead)
    return max((len(list(row)) for is_held, row in groupby(held) if is_held), default=0)


def pips_to_home(counts: bytes) -> int:
    return sum(counts[point] * (point - HOME) for point in range(BAR_POINT, BAR + 1))


def pips_to_get_out(counts: bytes) -> int:
    return sum(counts[point] * (point - BACK + 1) for point in range(BACK, BAR + 1))


def crossings(counts: bytes) -> int:
    """From one quarter of the board into the next, until all are home."""
    return sum(counts[point] * ((point - 1) // HOME) for point in range(BAR_POINT, BAR + 1))


def time_left(counts: bytes) -> int:
    """The pips that can be played with neither a back checker nor the home board."""
    return pips_to_home(counts[: BACK + 1].ljust(BAR + 1, b"\0"))


def is_containing(position: Position) -> bool:
    """The opponent was hit while bearing off. Back checkers then move to hit again, and not to get away."""
    return position.theirs[OFF] > 0 and rearmost(position.theirs) > MIDPOINT


def race_ratio(position: Position) -> float:
    """The mover's pips to the opponent's, with wastage."""
    return (position.my_pips + wastage(position.mine)) / (position.their_pips + wastage(position.theirs))


def is_all_but_a_race(position: Position) -> bool:
    return max(rearmost(position.mine), rearmost(position.theirs)) < BACK - 1


def point_to_close(position: Position) -> int:
    """The highest open one, where a strong board has an enemy on the bar and none anchored in it. Or else 0."""
    is_closing = home_points(position.mine) + min(position.theirs[BAR], 2) > STRONG and position.theirs[BAR]
    if not is_closing or max(position.theirs[BACK + 1 : BAR]) > 1 or position.mine[OFF]:
        return 0
    return max((point for point in range(1, BAR_POINT) if position.mine[point] < 2), default=0)


def is_coming_home(position: Position) -> bool:
    """Ahead, with no checker left at the back, against an anchor that cannot be shut in."""
    last = rearmost(position.theirs)
    is_held = BACK <= last < DEEP_ANCHOR and position.theirs[last] > 1
    return is_held and rearmost(position.mine) < BACK and race_leader(position) > 0


def can_run_off_gammon(position: Position) -> bool:
    is_holding = max(position.mine[BACK:DEEP_ANCHOR]) > 1  # On so high an anchor it is in little danger.
    return pips_to_home(position.mine) <= position.their_pips + LUCKY_PIPS and not is_holding


def stopped_dice(position: Position, variant: Variant) -> dict[int, int]:
    """The mover's points that stop a die of the other side's last checker, each with that die."""
    last = rearmost(position.theirs)
    ahead = {variant.opposite(last - die): die for die in range(1, min(7, last))}
    return {point: die for point, die in ahead.items() if position.mine[point] >= variant.holding}


def wastage(counts: bytes) -> int:
    """In pips, as in Tom Keith's count."""
    return 2 * max(counts[1] - 1, 0) + max(counts[2] - 1, 0) + max(counts[3] - 3, 0) + counts[4 : HOME + 1].count(0)


def has_closed_out(position: Position) -> bool:
    return position.theirs[BAR] > 0 and home_points(position.mine) == HOME


class Side:
    """These facts in one place, for the mover in a game with a bar."""

    def __init__(self, position: Position) -> None:
        self.position, self.counts, counts = position, position.mine, position.mine
        self.last, self.lead = rearmost(counts), race_leader(position)
        self.on_bar, self.off, self.at_the_back = counts[BAR], counts[OFF], sum(counts[BACK + 1 :])
        self.anchors = [point for point in ANCHORS if counts[point] > 1]
        self.home_points, self.blots = home_points(counts), exposed_blots(position)
        self.block, self.stopped = longest_block(position, STANDARD), len(stopped_dice(position, STANDARD))
        self.pips_to_home, self.time_left = pips_to_home(counts), time_left(counts)
        self.outside, self.home_blots = sum(counts[BAR_POINT:]), counts[1:BAR_POINT].count(1)
        self.is_free = not any(position.theirs[opposite(self.last) + 1 : BACK])  # Only back checkers are in its way.
        self.has_crashed = sum(counts[1:4]) >= CRASHED and self.home_points <= STRONG and not self.off

    @property
    def is_blocked(self) -> bool:
        return self.at_the_back > 0 and self.foe.block >= STRONG

    @cached_property
    def foe(self) -> "Side":
        return Side(self.position.flipped())
