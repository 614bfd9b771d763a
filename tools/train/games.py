"""The games that have a net: how each starts and ends, and how large its net is."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from game.ai.boards import board_of
from game.ai.features import FEATURE_COUNT
from game.ai.weights import BOARD_INPUTS, PINNED, SIDE_SIZE
from game.rules import BAR, OFF, VARIANTS

# A net's outputs, for the side that has just moved: single, mars and koks won, then the same lost.
OUTCOMES = 6
POINTS_WON = np.array([1, 2, 3, -1, -2, -3], np.float32)
_WIN, _MARS, _KOKS, _LOSS, _MARS_LOST, _ = np.eye(OUTCOMES, dtype=np.float32)
_MOTHER = 24

# For each board, the chances of the outcomes if the game has ended there, or else zeros.
Endings = Callable[[ndarray], ndarray]


def _where(condition: ndarray, outcome: ndarray, otherwise: ndarray | float = 0.0) -> ndarray:
    return np.where(condition[:, None], outcome, otherwise).astype(np.float32)


def _borne_off(boards: ndarray, checkers: int = 15) -> ndarray:
    return np.equal(boards[:, OFF], checkers)


def _standard(boards: ndarray) -> ndarray:
    theirs = boards[:, SIDE_SIZE:]
    defeat = _where(theirs[:, OFF] > 0, _WIN, _where(theirs[:, 19:].any(axis=1), _KOKS, _MARS))
    return _where(_borne_off(boards), defeat)


def _plakoto(boards: ndarray) -> ndarray:
    mine, theirs = boards[:, _MOTHER], boards[:, SIDE_SIZE + _MOTHER]
    ended = _where(_borne_off(boards), _where(boards[:, SIDE_SIZE + OFF] > 0, _WIN, _MARS))
    ended = _where((theirs == PINNED) & (mine == 0), _MARS, ended)
    ended = _where((mine == PINNED) & (theirs == 0), _MARS_LOST, ended)
    return _where((mine == PINNED) & (theirs == PINNED), (_WIN + _LOSS) / 2, ended)


class Game(NamedTuple):
    starts: dict[str, float]  # How often each variant's layout begins a game.
    endings: Endings
    hidden: tuple[int, ...] = (192, 64, 32)
    feature_count: int = FEATURE_COUNT
    pins: bool = False

    @property
    def sizes(self) -> tuple[int, ...]:
        return (BOARD_INPUTS + self.feature_count, *self.hidden, OUTCOMES)

    def start(self, rng: Random) -> ndarray:
        [variant] = rng.choices(list(self.starts), list(self.starts.values()))
        return np.frombuffer(board_of(VARIANTS[variant].layout(rng.randint(1, 2), rng.randrange)), np.uint8)


# Snake and the random layouts also teach the main net backgames and scattered boards.
_MAIN_STARTS = {
    "standard": 85, "nackgammon": 5, "randgammon-1": 3, "randgammon-2": 3, "shootout": 1.5, "snake": 1.5,
    "longgammon": 1,
}  # fmt: skip

GAMES = {
    "standard": Game(_MAIN_STARTS, _standard, hidden=(512, 256, 128)),
    "hypergammon": Game({"hypergammon": 1}, lambda boards: _where(_borne_off(boards, 3), _WIN), hidden=(128, 64, 32)),
    "sudden-death": Game(
        {"sudden-death": 1},
        lambda boards: _where(_borne_off(boards) | (boards[:, SIDE_SIZE + BAR] > 0), _WIN),
        hidden=(128, 64, 32),
    ),
    "plakoto": Game({"plakoto": 1}, _plakoto, feature_count=0, pins=True),
    "giveaway": Game({"standard": 1}, lambda boards: _where(_borne_off(boards), _LOSS), hidden=(128, 64, 32)),
}
