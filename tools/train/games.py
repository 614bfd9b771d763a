"""The seven games that have a net, and all in which their training differs."""

from collections.abc import Mapping
from typing import NamedTuple

from game.ai import features, one_way, plakoto
from game.rules import MONEY, VARIANTS, Terms
from tools.train import endings
from tools.train.inputs import Features
from tools.train.steps import Rules


class Game(NamedTuple):
    terms: Terms
    starts: Mapping[str, float]  # How often each variant's layout, or each kind of made-up board, begins a game.
    ending: endings.Ending
    hidden: tuple[int, ...]  # The layers of the player's net.
    products: int  # For one board in the player's kernel, which skips the units that are zero.
    rules: Rules = Rules()
    features: Features = features.features
    trace: float = 0.75  # How much of a later turn's finding a label takes in.

    @property
    def name(self) -> str:
        """Of its files."""
        return self.terms.net


def _money(variant: str) -> Terms:
    return Terms(MONEY, VARIANTS[variant], koks=VARIANTS[variant].koks)


def _one_way(name: str, rules: Rules) -> Game:
    starts = {name: 3, "scattered one way": 1}
    return Game(_money(name), starts, endings.with_mars, _MEDIUM, 120_000, rules, one_way.one_way_features)


_GIVEAWAY = Terms(MONEY, giveaway=True)
_LARGE, _MEDIUM, _SMALL = (1024, 512, 320, 192), (640, 320, 192, 128), (256, 128, 64)
# Good players seldom reach a backgame, so the net would see too few.
_STANDARD_STARTS = {
    "standard": 62, "nackgammon": 5, "randgammon-1": 2, "randgammon-2": 2, "shootout": 1, "snake": 1.5,
    "longgammon": 1, "scattered": 6, "backgame": 14, "containment": 6,
}  # fmt: skip

GAMES = {
    game.name: game
    for game in (
        Game(_money("standard"), _STANDARD_STARTS, endings.with_koks, _LARGE, 260_000),
        Game(_money("hypergammon"), {"hypergammon": 1}, endings.single, _SMALL, 30_000),
        Game(_money("sudden-death"), {"sudden-death": 1}, endings.first_hit, _SMALL, 30_000),
        Game(
            _money("plakoto"), {"plakoto": 1}, endings.mother_pinned, _MEDIUM, 120_000,
            Rules(pins=True), plakoto.plakoto_features,
        ),
        _one_way("long-nardy", Rules(long_nardy=True)),
        _one_way("fevga", Rules(fevga=True)),
        # What decides a game of giveaway shows only many turns later.
        Game(_GIVEAWAY, {"standard": 1, "scattered": 2}, endings.giveaway, _SMALL, 30_000, trace=0.93),
    )
}  # fmt: skip
