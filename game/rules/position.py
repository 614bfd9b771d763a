"""Where the checkers stand, seen from the side that moves."""

from collections.abc import Callable, Mapping
from operator import mul
from typing import NamedTuple

from game.i18n import _
from game.rules.errors import GameError
from game.rules.json_fields import Json, read_int, read_list, read_object

OFF = 0
HOME = 6  # The highest point of a side's home.
BAR = 25
POINTS = range(1, BAR)
HEAD = 24  # Where a side starts, in the games that start on one point.
HALF = 12  # The highest point of the second half of a side's path.
CHECKERS = 15
PRIME = 6  # So many points in a row cannot be jumped.


def opposite(point: int) -> int:
    """The other side's number for the same point, where the sides meet head on. For any game, ask its variant."""
    return BAR - point


class Track(NamedTuple):
    """How the two sides share the board."""

    opposite: tuple[int, ...]  # For each place, the other side's number for it.
    holding: int  # So many checkers close a point to the other side.
    contact: Callable[[int, int], bool]  # From the two sides' rearmost points.


HEAD_ON = Track(tuple(map(opposite, range(BAR + 1))), 2, lambda mine, theirs: mine + theirs >= BAR)
# Each side's second half is the other's first, so they are in each other's way until both have reached it.
ONE_WAY = Track((BAR, *POINTS[HALF:], *POINTS[:HALF], OFF), 1, lambda mine, theirs: max(mine, theirs) > HALF)


def side(counts: Mapping[int, int], checkers: int = CHECKERS) -> bytes:
    """One side's 26 counts from {point: checkers}. Checkers that are not placed are off."""
    placed = [counts.get(point, 0) for point in range(1, BAR + 1)]
    if sum(placed) > checkers:
        cause = _("a side has {count} checkers, but this game has {checkers}")
        raise GameError(cause.format(count=sum(placed), checkers=checkers))
    return bytes([checkers - sum(placed), *placed])


def pips(counts: bytes) -> int:
    return sum(map(mul, counts, range(BAR + 1)))


def rearmost(counts: bytes) -> int:
    """The point of a side's last checker: BAR on the bar, OFF when all are off."""
    return len(counts.rstrip(b"\0")) - 1


class Position(NamedTuple):
    """Each side is 26 counts in its own numbering: off, points 1 to 24, bar. Counts include pinned checkers."""

    mine: bytes
    theirs: bytes
    my_pinned: frozenset[int] = frozenset()
    their_pinned: frozenset[int] = frozenset()

    def flipped(self) -> "Position":
        """The same board from the other side."""
        return Position(self.theirs, self.mine, self.their_pinned, self.my_pinned)

    @property
    def my_pips(self) -> int:
        return pips(self.mine)

    @property
    def their_pips(self) -> int:
        return pips(self.theirs)

    @property
    def in_contact(self) -> bool:
        """Where the sides meet head on. For any game, ask its variant."""
        return self.in_contact_on(HEAD_ON)

    def in_contact_on(self, track: Track) -> bool:
        """Whether a side can still stand on a point that the other has to pass."""
        mine, theirs = rearmost(self.mine), rearmost(self.theirs)
        return OFF not in (mine, theirs) and track.contact(mine, theirs)

    def checked(self, track: Track = HEAD_ON) -> "Position":
        """This position, or an error if no board could show it."""
        if not 1 <= sum(self.mine) == sum(self.theirs) <= CHECKERS:
            raise GameError(_("both sides must have the same number of checkers, at most {most}").format(most=CHECKERS))
        for point in POINTS:
            mine, theirs = self.mine[point], self.theirs[track.opposite[point]]
            sides = (mine, point in self.my_pinned), (theirs, track.opposite[point] in self.their_pinned)
            pins = [count for count, is_pinned in sides if is_pinned]
            if pins != ([1] if mine and theirs else []):
                problem = _("a pin needs one checker under the other side's") if pins else _("both sides stand on it")
                raise GameError(_("point {point} is impossible: {cause}").format(point=point, cause=problem))
        return self

    def to_json(self) -> Json:
        data = {"mine": list(self.mine), "theirs": list(self.theirs)}
        if self.my_pinned or self.their_pinned:
            data |= {"my_pinned": sorted(self.my_pinned), "their_pinned": sorted(self.their_pinned)}
        return data

    @classmethod
    def from_json(cls, value: object, track: Track | None = HEAD_ON) -> "Position":
        """Without a track, checking is left to whoever knows the game."""
        data = read_object(value, "a position")

        def counts(name: str) -> bytes:
            return bytes(read_int(count, "a count", 0, CHECKERS) for count in read_list(data.get(name), name, 26, 26))

        def pins(name: str) -> frozenset[int]:
            return frozenset(read_int(pin, "a pin", 1, 24) for pin in read_list(data.get(name, []), name, 0, CHECKERS))

        position = cls(counts("mine"), counts("theirs"), pins("my_pinned"), pins("their_pinned"))
        return position.checked(track) if track else position
