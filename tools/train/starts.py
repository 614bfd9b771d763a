"""The boards on which games of self-play begin."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from random import Random

from game.rules import BAR, CHECKERS, HOME, VARIANTS, Position, opposite, side
from game.rules.position import HEAD_ON, ONE_WAY, Track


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


def start_positions(shares: Mapping[str, float], count: int) -> Iterator[Position]:
    """`shares` says how often each variant's layout, or each kind of made-up board, is drawn."""
    rng = Random(1)
    for name in rng.choices(list(shares), list(shares.values()), k=count):
        position = _MADE_UP[name](rng) if name in _MADE_UP else VARIANTS[name].layout(rng.randint(1, 2), rng.randrange)
        yield position.flipped() if rng.random() < 0.5 else position
