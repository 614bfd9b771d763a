"""The games on offer. A variant names only what it changes in the standard game."""

from collections.abc import Callable
from typing import NamedTuple

from game.i18n import N_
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
    name: str  # In English, as files have it.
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
    line: str = ""  # In the gallery.
    lesson: str = ""  # The id of the lesson that teaches it, if the first ones do not.
    ladder: str = "standard"  # Games that take the same skill share a rating. Renaming one rates every club afresh.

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


VARIANTS = {variant.id: variant for variant in (
    Variant("standard", N_("Backgammon"), line=N_("The classic game of racing, hitting and blocking."),
            file_names=("Backgammon", ""), published_equities=True),
    Variant("caucasian", N_("Caucasian"), ban=no_hit_and_run, lesson="tavla",
            line=N_("A checker that hits at home may not run to safety in the same turn.")),
    Variant("nackgammon", N_("Nackgammon"), same(NACK), file_names=("NackGammon", "Nackgammon"),
            line=N_("Four checkers start at the back, for a longer fight.")),
    Variant("hypergammon", N_("Hypergammon"), same({24: 1, 23: 1, 22: 1}), 3, mars=False, koks=False,
            net="hypergammon", ladder="hypergammon", file_names=("HyperGammon (3)", "Hypergammon3"),
            line=N_("Three checkers a side. A game is always 1 point.")),
    Variant("longgammon", N_("Longgammon"), same({24: 15}), line=N_("All fifteen checkers start on the 24 point.")),
    Variant("randgammon-1", N_("Randgammon 1"), drawn(lone_checkers=True),
            line=N_("A random start, the same for both sides, with lone checkers.")),
    Variant("randgammon-2", N_("Randgammon 2"), drawn(lone_checkers=False),
            line=N_("A random start, the same for both sides, with no lone checker.")),
    Variant("shootout", N_("Shootout"), same({24: 4} | dict.fromkeys(range(22, 0, -2), 1)),
            line=N_("Lone checkers all over the board, and hits from the first roll.")),
    Variant("sudden-death", N_("Sudden Death"), ending=first_to_hit, mars=False, koks=False, net="sudden-death",
            ladder="sudden-death", line=N_("The first hit wins. A game is always 1 point.")),
    Variant("snake", N_("Snake"), swapping(USUAL, {BAR: 9, 24: 2, 23: 2, 22: 2}),
            line=N_("One side starts with nine checkers on the bar. The sides swap each game.")),
    Variant("plakoto", N_("Plakoto"), same({24: 15}), land=pin, ending=mother_pinned, koks=False, net="plakoto",
            ladder="plakoto", lesson="tavli", line=N_("No hitting: land on a lone checker and it is pinned.")),
    Variant("long-nardy", N_("Long nardy"), same({HEAD: 15}), ban=head_and_block, koks=False, track=ONE_WAY,
            opens_afresh=True, net="long-nardy", ladder="long-nardy", lesson="long-nardy",
            line=N_("No hitting: both sides go the same way round, and one checker holds a point.")),
    Variant("fevga", N_("Fevga"), same({HEAD: 15}), ban=first_checker, koks=False, track=ONE_WAY,
            turn_bans=(FIRST_QUARTER, SHUTTING_IN), opens_afresh=True, net="fevga", ladder="fevga", lesson="fevga",
            line=N_("One checker runs ahead, and then the blocking begins.")),
)}  # fmt: skip

STANDARD, CAUCASIAN = VARIANTS["standard"], VARIANTS["caucasian"]
TAVLI_GAMES = (STANDARD, VARIANTS["plakoto"], VARIANTS["fevga"])  # In the order of their turns.
