"""The games that have a net: how each starts and ends, and how large its net is."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from game.ai.boards import board_of
from game.ai.weights import BOARD_INPUTS, BOARD_SIZE, PINNED, SIDE_SIZE
from game.rules import BAR, CHECKERS, HOME, OFF, VARIANTS, Position, opposite, side
from game.rules.endings import MOTHER
from game.rules.position import HEAD_ON, ONE_WAY, Track
from tools.train.encoding import Encoder, head_on_rows, one_way_rows, plakoto_rows
from tools.train.moves import Rules

SHIPPED = Path(__file__).parents[2] / "game/ai/data"

# A net's outputs, for the side that has just moved: single, mars and koks won, then the same lost.
OUTCOMES = 6
POINTS_WON = np.array([1, 2, 3, -1, -2, -3], np.float32)
_WIN, _MARS, _KOKS, _LOSS, _MARS_LOST, _ = np.eye(OUTCOMES, dtype=np.float32)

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


def _without_koks(boards: ndarray) -> ndarray:
    return _where(_borne_off(boards), _where(boards[:, SIDE_SIZE + OFF] > 0, _WIN, _MARS))


def _plakoto(boards: ndarray) -> ndarray:
    mine, theirs = boards[:, MOTHER], boards[:, SIDE_SIZE + MOTHER]
    ended = _where((theirs == PINNED) & (mine == 0), _MARS, _without_koks(boards))
    ended = _where((mine == PINNED) & (theirs == 0), _MARS_LOST, ended)
    return _where((mine == PINNED) & (theirs == PINNED), (_WIN + _LOSS) / 2, ended)


def _scattered(rng: Random, track: Track = HEAD_ON) -> Position:
    """Any stage of a game, however lopsided: people reach boards that good players never would."""
    sides: list[bytes] = []
    taken: set[int] = set()
    for _ in range(2):
        rear = rng.choice((6, 6, 9, 13, 18, 24, 24) if track is HEAD_ON else (6, 12, 15, 18, 21, 24, 24))
        points = [point for point in range(1, rear + 1) if point not in taken]
        if not points:
            return _scattered(rng, track)
        on_board = rng.randint(1, CHECKERS) if rear == HOME else CHECKERS
        counts = Counter(rng.choices(points, [rng.random() ** 3 for _ in points], k=on_board))
        sides.append(side(counts))
        taken = {track.opposite[point] for point in counts}
    return Position(sides[0], sides[1])


def _spread(rng: Random, checkers: int, points: Iterable[int], enemy: Counter[int]) -> Counter[int]:
    """Mostly in pairs, as a player would keep them, on points that the enemy leaves free."""
    free = [point for point in points if not enemy[opposite(point)]]
    counts: Counter[int] = Counter()
    while counts.total() < checkers:
        counts[rng.choice(free)] += min(rng.choice((1, 2, 2)), checkers - counts.total())
    return counts


def _backgame(rng: Random) -> Position:
    """One side holds two or three points in the other's home, and the other has yet to come in past them."""
    back = Counter(dict.fromkeys(rng.sample(range(20, 25), rng.choice((2, 2, 2, 3))), 2))
    back += _spread(rng, rng.randint(0, 3), (18, *back, BAR), Counter())
    front = _spread(rng, rng.choice((0, 0, 1, 2)), (21, 22, 23, 24, BAR), back)
    front += _spread(rng, CHECKERS - front.total(), (*range(3, rng.randint(8, 14)), 6, 6, 8, rng.choice((5, 13))), back)
    back += _spread(rng, CHECKERS - back.total(), (*range(4, rng.randint(8, 17)), 6, 6, 8, 13), front)
    return Position(side(back), side(front))


def _containment(rng: Random) -> Position:
    """One side was hit while it bore off, and the other must keep that checker in."""
    hit = _spread(rng, rng.randint(1, 2), (22, 23, 24, BAR, BAR), Counter())
    hit += _spread(rng, rng.randint(2, CHECKERS - hit.total()), range(1, rng.randint(3, 6)), Counter())
    back = _spread(rng, rng.randint(0, 5), range(13, 25), hit)
    return Position(side(back + _spread(rng, CHECKERS - back.total(), range(3, rng.randint(8, 13)), hit)), side(hit))


_MADE_UP: dict[str, Callable[[Random], Position]] = {
    "scattered": _scattered,
    "scattered one way": partial(_scattered, track=ONE_WAY),
    "backgame": _backgame,
    "containment": _containment,
}


class Game(NamedTuple):
    starts: dict[str, float]  # How often each variant's layout, or a made-up board, begins a game.
    endings: Endings
    hidden: tuple[int, ...] = (512, 256, 128)
    rules: Rules = Rules()
    rows_of: Encoder = head_on_rows
    trace: float = 0.55  # How much of a later turn's finding a label takes in. Long games need more.
    turns_a_round: int = 12

    @property
    def one_way(self) -> bool:
        return self.rules.long_nardy or self.rules.fevga

    @property
    def sizes(self) -> tuple[int, ...]:
        row_size = self.rows_of(np.zeros((0, BOARD_SIZE), np.uint8)).shape[1]
        return (BOARD_INPUTS + row_size - BOARD_SIZE, *self.hidden, OUTCOMES)

    def start(self, rng: Random) -> ndarray:
        [name] = rng.choices(list(self.starts), list(self.starts.values()))
        position = _MADE_UP[name](rng) if name in _MADE_UP else VARIANTS[name].layout(rng.randint(1, 2), rng.randrange)
        position = position.flipped() if rng.random() < 0.5 else position
        return np.frombuffer(board_of(position), np.uint8)


def _one_way(name: str, rules: Rules) -> Game:
    starts = {name: 3.0, "scattered one way": 1.0}
    return Game(starts, _without_koks, rules=rules, rows_of=one_way_rows, trace=0.7, turns_a_round=24)


# Good players seldom reach a backgame, so the net would see too few.
_MAIN_STARTS = {
    "standard": 50, "nackgammon": 5, "randgammon-1": 3, "randgammon-2": 3, "shootout": 1.5, "snake": 1.5,
    "longgammon": 1, "scattered": 6, "backgame": 28, "containment": 10,
}  # fmt: skip

GAMES = {
    "standard": Game(_MAIN_STARTS, _standard, hidden=(768, 384, 192), trace=0.8, turns_a_round=24),
    "hypergammon": Game({"hypergammon": 1}, lambda boards: _where(_borne_off(boards, 3), _WIN), hidden=(128, 64, 32)),
    "sudden-death": Game(
        {"sudden-death": 1},
        lambda boards: _where(_borne_off(boards) | (boards[:, SIDE_SIZE + BAR] > 0), _WIN),
        hidden=(256, 128, 64),
    ),
    "plakoto": Game(
        {"plakoto": 1}, _plakoto, rules=Rules(pins=True), rows_of=plakoto_rows, trace=0.65, turns_a_round=24
    ),
    "long-nardy": _one_way("long-nardy", Rules(long_nardy=True)),
    "fevga": _one_way("fevga", Rules(fevga=True)),
    "giveaway": Game(
        {"standard": 1, "scattered": 2},
        lambda boards: _where(_borne_off(boards), _LOSS),
        hidden=(128, 64, 32),
        trace=0.93,
        turns_a_round=32,
    ),
}
