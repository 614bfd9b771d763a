"""The games on offer. A variant names only what it changes in the standard game."""

from collections.abc import Callable
from typing import NamedTuple

from game.rules.bans import FIRST_QUARTER, SHUTTING_IN, StepBan, TurnBan, first_checker, head_and_block, no_hit_and_run
from game.rules.endings import Ending, first_to_bear_off, first_to_hit, mother_pinned
from game.rules.layouts import Layout, drawn, same, swapping
from game.rules.position import BAR, CHECKERS, HEAD, HEAD_ON, ONE_WAY, Position, Track
from game.rules.steps import Landing, hit, pin

USUAL = {24: 2, 13: 5, 8: 3, 6: 5}
NACK = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}


class Variant(NamedTuple):
    """One game's rules. The drawing, the IDs and the computer ask it, and never which one it is."""

    id: str
    name: str
    layout: Layout = same(USUAL)
    checkers: int = CHECKERS
    ban: StepBan | None = None
    land: Landing = hit
    ending: Callable[[Position], Ending | None] = first_to_bear_off
    mars: bool = True  # Whether a mars counts.
    koks: bool = True  # Whether a koks may be made to count.
    net: str = "standard"  # The net that plays it.
    file_names: tuple[str, str] | None = None  # In a .mat and an .sgf file, if other programs know the game.
    track: Track = HEAD_ON
    turn_bans: tuple[TurnBan, ...] = ()  # In a turn that has no way to obey them, they lapse, the last first.
    opens_afresh: bool = False  # Whatever the terms say.
    published_equities: bool = False  # Whether the match equity table that players learn was made for it.

    def opposite(self, point: int) -> int:
        """The other side's number for the same point."""
        return self.track.opposite[point]

    def in_contact(self, position: Position) -> bool:
        return position.in_contact_on(self.track)

    @property
    def holding(self) -> int:
        """So many checkers close a point to the other side."""
        return self.track.holding

    @property
    def one_way(self) -> bool:
        """Whether both sides travel the same way round."""
        return self.track is ONE_WAY

    @property
    def has_bar(self) -> bool:
        return self.holding > 1 and not self.pins

    @property
    def pins(self) -> bool:
        """Whether lone checkers are pinned, so that there is no bar."""
        return self.land is pin

    def __repr__(self) -> str:
        return f"VARIANTS[{self.id!r}]"

    def __reduce__(self) -> tuple[Callable[[str], "Variant"], tuple[str]]:
        """It holds functions, so it is pickled as its id."""
        return _by_id, (self.id,)


def _by_id(variant_id: str) -> Variant:
    return VARIANTS[variant_id]


STANDARD = Variant("standard", "Backgammon", file_names=("Backgammon", ""), published_equities=True)
CAUCASIAN = Variant("caucasian", "Caucasian", ban=no_hit_and_run)

VARIANTS = {
    variant.id: variant
    for variant in (
        STANDARD,
        CAUCASIAN,
        Variant("nackgammon", "Nackgammon", same(NACK), file_names=("NackGammon", "Nackgammon")),
        Variant(
            "hypergammon", "Hypergammon", same({24: 1, 23: 1, 22: 1}), 3, mars=False, koks=False, net="hypergammon",
            file_names=("HyperGammon (3)", "Hypergammon3"),
        ),
        Variant("longgammon", "Longgammon", same({24: 15})),
        Variant("randgammon-1", "Randgammon 1", drawn(lone_checkers=True)),
        Variant("randgammon-2", "Randgammon 2", drawn(lone_checkers=False)),
        Variant("shootout", "Shootout", same({24: 4} | dict.fromkeys(range(22, 0, -2), 1))),
        Variant("sudden-death", "Sudden Death", ending=first_to_hit, mars=False, koks=False, net="sudden-death"),
        Variant("snake", "Snake", swapping(USUAL, {BAR: 9, 24: 2, 23: 2, 22: 2})),
        Variant("plakoto", "Plakoto", same({24: 15}), land=pin, ending=mother_pinned, koks=False, net="plakoto"),
        Variant(
            "long-nardy", "Long nardy", same({HEAD: 15}), ban=head_and_block, koks=False, net="long-nardy",
            track=ONE_WAY, opens_afresh=True,
        ),
        Variant(
            "fevga", "Fevga", same({HEAD: 15}), ban=first_checker, koks=False, net="fevga",
            track=ONE_WAY, turn_bans=(FIRST_QUARTER, SHUTTING_IN), opens_afresh=True,
        ),
    )
}  # fmt: skip

TAVLI_GAMES = (STANDARD, VARIANTS["plakoto"], VARIANTS["fevga"])  # In the order of their turns.
