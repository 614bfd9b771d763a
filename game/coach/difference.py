"""The one fact that best tells a better play from the one that was made. Every figure is counted on the two boards."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from game.coach.shots import caught, shots
from game.rules import BAR, HEAD, HOME, OFF, POINTS, Play, Position, Roll, Situation, Turn, Variant, opposite, rearmost
from game.rules.roll import FACES

DEEP = 2  # A checker on this point or lower is out of play.
SHORTEST_PRIME = 4
# What a made point is worth, roughly, in the units of `_facts`. Others are worth 1.
POINT_WORTH = {5: 9, 20: 9, 4: 7, 21: 7, 6: 9, 7: 6, 18: 6, 3: 5, 22: 4, 8: 4, 9: 3, 2: 2, 10: 2, 11: 2, 13: 2}


class Fact(StrEnum):
    """What `played` and `best` count, in the position after each play."""

    HITS = "hits"  # Enemy checkers hit, or pinned, by the play. The best has more.
    SHOTS = "shots"  # Rolls out of 36 that hit, or pin, in reply. The best leaves fewer.
    MAKES_POINT = "makes-point"  # Checkers on `point`, which the best makes and the other does not.
    KEEPS_POINT = "keeps-point"  # Checkers on `point`, which the best keeps and the other gives up.
    PRIME = "prime"  # The most points in a row. The best has more.
    ESCAPES = "escapes"  # Checkers on the bar or in the enemy home. The best has fewer.
    STAYS_BACK = "stays-back"  # The same count, where the best has more.
    BURIED = "buried"  # Checkers on the 1 and 2 points. The best has fewer.
    BLOTS = "blots"  # Lone checkers. The best has fewer.
    BEARS_OFF = "bears-off"  # Checkers borne off by the play. The best has more.
    BRINGS_HOME = "brings-home"  # Checkers still outside home. The best has fewer.
    RACE = "race"  # The best keeps contact and the other starts a race: `played` is my pips in it, `best` theirs.
    BREAKS_CONTACT = "breaks-contact"  # The best starts a race: `played` is my pips in it, `best` theirs.
    TAKES_POINT = "takes-point"  # Checkers on `point`, where one holds it against a side that has to pass it.
    LEAVES_HEAD = "leaves-head"  # Checkers on the head. The best has fewer.
    BLOCKS = "blocks"  # The numbers, of six, that the other side can play next. The best leaves fewer.
    STAYS_FREE = "stays-free"  # The numbers that the mover could play next. The best has more.
    MOVES = "moves"  # Checkers on `point`, where the best has more. It is always true of some point.


class Difference(NamedTuple):
    fact: Fact
    played: int
    best: int
    point: int | None = None  # In the mover's numbering.


Weighed = tuple[float, Difference]  # The weight is above 0 only if the fact speaks for the best play.


def difference(situation: Situation, played: Play, best: Play) -> Difference:
    """The weightiest way in which `best` is ahead. In giveaway the usual virtues are none, so it names the move."""
    mine, better = played.result.mine, best.result.mine
    point = max(range(OFF, BAR), key=lambda point: (better[point] - mine[point], point))
    facts = [] if situation.terms.giveaway else list(_facts(situation, played, best))
    weight, found = max(facts, key=lambda fact: fact[0], default=(0, None))
    return found if found and weight > 0 else Difference(Fact.MOVES, mine[point], better[point], point)


def _facts(situation: Situation, played: Play, best: Play) -> Iterator[Weighed]:
    before, variant = situation.position, situation.terms.variant
    mine, better = played.result.mine, best.result.mine

    yield _weighed(Fact.HITS, 10, caught(before, played.result), caught(before, best.result))
    weight, fewer_shots = _weighed(Fact.SHOTS, -0.8, shots(played.result, variant), shots(best.result, variant))
    yield min(weight, 8.5), fewer_shots  # Never more than a hit, or one of the best points.
    yield _weighed(Fact.BEARS_OFF, 4, mine[OFF] - before.mine[OFF], better[OFF] - before.mine[OFF])
    if not variant.in_contact(before):
        yield _weighed(Fact.BRINGS_HOME, -3, sum(mine[HOME + 1 :]), sum(better[HOME + 1 :]))
        return
    if variant.in_contact(played.result) != (keeps_contact := variant.in_contact(best.result)):
        fact, race = (Fact.RACE, played.result) if keeps_contact else (Fact.BREAKS_CONTACT, best.result)
        yield 8, Difference(fact, race.my_pips, race.their_pips)
    yield from (
        _blocking_facts(before, played.result, best.result, variant)
        if variant.one_way
        else _head_on_facts(before, mine, better)
    )
    yield _weighed(Fact.BURIED, -3, sum(mine[1 : DEEP + 1]), sum(better[1 : DEEP + 1]))


def _head_on_facts(before: Position, mine: bytes, better: bytes) -> Iterator[Weighed]:
    for point in POINTS:
        if better[point] > 1 >= mine[point]:
            fact = Fact.KEEPS_POINT if before.mine[point] > 1 else Fact.MAKES_POINT
            yield POINT_WORTH.get(point, 1), Difference(fact, mine[point], better[point], point)
    primes = [longest_row(counts[point] > 1 for point in POINTS) for counts in (mine, better)]
    if primes[1] >= SHORTEST_PRIME:
        yield _weighed(Fact.PRIME, 6.5, *primes)
    back = sum(mine[opposite(HOME) :]), sum(better[opposite(HOME) :])
    yield _weighed(Fact.ESCAPES, -3.5, *back)
    yield _weighed(Fact.STAYS_BACK, 2.5, *back)
    yield _weighed(Fact.BLOTS, -1.5, mine[1:BAR].count(1), better[1:BAR].count(1))


def _blocking_facts(before: Position, played: Position, best: Position, variant: Variant) -> Iterator[Weighed]:
    """In a one-way game a point is worth holding only while the other side has to pass it."""
    mine, better = played.mine, best.mine
    in_their_way = [variant.opposite(point) for point in range(rearmost(before.theirs) - 1, OFF, -1)]
    held = [sum(counts[point] > 0 for point in in_their_way) for counts in (mine, better)]
    for point in in_their_way:
        if better[point] and not mine[point]:
            fact = Fact.KEEPS_POINT if before.mine[point] else Fact.TAKES_POINT
            yield 5 if held[1] > held[0] else 1, Difference(fact, 0, better[point], point)
    rows = [longest_row(counts[point] > 0 for point in in_their_way) for counts in (mine, better)]
    if rows[1] >= SHORTEST_PRIME:
        yield _weighed(Fact.PRIME, 6.5, *rows)
    yield _weighed(Fact.LEAVES_HEAD, -6, mine[HEAD], better[HEAD])
    yield _weighed(Fact.BLOCKS, -4, _playable(played.flipped(), variant), _playable(best.flipped(), variant))
    yield _weighed(Fact.STAYS_FREE, 3, _playable(played, variant), _playable(best, variant))


def _weighed(fact: Fact, weight: float, in_played: int, in_best: int) -> Weighed:
    return weight * (in_best - in_played), Difference(fact, in_played, in_best)


def _playable(position: Position, variant: Variant) -> int:
    return sum(not Turn.begin(position, Roll(face, face), variant).is_complete for face in FACES)


def longest_row(held: Iterable[bool]) -> int:
    return max((len(list(row)) for is_held, row in groupby(held) if is_held), default=0)
