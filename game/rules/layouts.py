"""Where the checkers start."""

from collections.abc import Callable, Mapping

from game.rules.position import CHECKERS, POINTS, PRIME, Position, opposite, side

# Chance, handed in from outside: pick(n) is a whole number below n, each as likely as any other.
Pick = Callable[[int], int]
# A start, seen from seat 0, from the game's number (the first is 1) and the dice.
Layout = Callable[[int, Pick], Position]

FEWEST_POINTS, MOST_POINTS = 4, 8  # Of a random layout: fewer make towers, more make a shootout.


def same(counts: Mapping[int, int]) -> Layout:
    """Both sides start alike."""
    start = side(counts, sum(counts.values()))
    return lambda number, pick: Position(start, start)


def swapping(first: Mapping[int, int], second: Mapping[int, int]) -> Layout:
    """The sides start differently, and swap each game."""
    start = Position(side(first), side(second))
    return lambda number, pick: start if number % 2 else start.flipped()


def drawn(*, lone_checkers: bool) -> Layout:
    """Both sides start alike, at random: in contact, with no six points in a row, with or without lone checkers."""

    def layout(number: int, pick: Pick) -> Position:
        while True:
            start = _scatter(pick, least=1 if lone_checkers else 2)
            position = Position(start, start)
            if (1 in start) == lone_checkers and position.in_contact and not _has_prime(start):
                return position

    return layout


def _scatter(pick: Pick, least: int) -> bytes:
    """Fifteen checkers on a few points, `least` or more on each, and never on both a point and its opposite."""
    free = list(POINTS)
    points = []
    for _ in range(FEWEST_POINTS + pick(min(MOST_POINTS, CHECKERS // least) - FEWEST_POINTS + 1)):
        points.append(free.pop(pick(len(free))))
        free.remove(opposite(points[-1]))
    counts = dict.fromkeys(points, least)
    for _ in range(CHECKERS - least * len(points)):
        counts[points[pick(len(points))]] += 1
    return side(counts)


def _has_prime(counts: bytes) -> bool:
    return any(all(counts[point : point + PRIME]) for point in POINTS[: 1 - PRIME])
