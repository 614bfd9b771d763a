"""The games on offer. A variant names only what it changes in the standard game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.rules.caucasian import no_hit_and_run
from game.rules.endings import Ending, first_to_bear_off, first_to_hit, mother_pinned
from game.rules.layouts import Layout, drawn, same, swapping
from game.rules.position import BAR, CHECKERS, Position
from game.rules.steps import Landing, Refusal, Step, hit, pin

USUAL = {24: 2, 13: 5, 8: 3, 6: 5}
NACK = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}


class Variant(NamedTuple):
    """One game's rules. The drawing, the IDs and the computer ask it, and never which one it is."""

    id: str
    name: str
    layout: Layout = same(USUAL)
    checkers: int = CHECKERS
    # A further rule on steps. It sees the position before the turn, and the turn so far.
    ban: Callable[[Position, Sequence[Step]], Refusal | None] | None = None
    land: Landing = hit
    ending: Callable[[Position], Ending | None] = first_to_bear_off
    mars: bool = True  # Whether a mars counts.
    koks: bool = True  # Whether a koks may be made to count.
    net: str = "standard"  # The net that plays it.
    file_names: tuple[str, str] | None = None  # In a .mat and an .sgf file, if other programs know the game.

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


STANDARD = Variant("standard", "Backgammon", file_names=("Backgammon", ""))

VARIANTS = {
    variant.id: variant
    for variant in (
        STANDARD,
        Variant("caucasian", "Caucasian", ban=no_hit_and_run),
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
    )
}  # fmt: skip
