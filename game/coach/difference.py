"""The one fact that best tells a better play from the one that was made. Every figure is counted on the two boards."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from game.coach.shots import caught, shots
from game.rules import BAR, HOME, OFF, POINTS, Play, Situation, opposite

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
    MOVES = "moves"  # Checkers on `point`, where the best has more. It is always true of some point.


class Difference(NamedTuple):
    fact: Fact
    played: int
    best: int
    point: int | None = None  # In the mover's numbering.


def difference(situation: Situation, played: Play, best: Play) -> Difference:
    """The weightiest way in which `best` is ahead. In giveaway the usual virtues are none, so it names the move."""
    mine, better = played.result.mine, best.result.mine
    point = max(range(OFF, BAR), key=lambda point: (better[point] - mine[point], point))
    facts = [] if situation.terms.giveaway else list(_facts(situation, played, best))
    weight, found = max(facts, key=lambda fact: fact[0], default=(0, None))
    return found if found and weight > 0 else Difference(Fact.MOVES, mine[point], better[point], point)


def _facts(situation: Situation, played: Play, best: Play) -> Iterator[tuple[float, Difference]]:
    """Each fact with its weight, which is above 0 only if the fact speaks for the best play."""
    before, variant = situation.position, situation.terms.variant
    mine, better = played.result.mine, best.result.mine

    def weighed(fact: Fact, weight: float, in_played: int, in_best: int) -> tuple[float, Difference]:
        return weight * (in_best - in_played), Difference(fact, in_played, in_best)

    yield weighed(Fact.HITS, 10, caught(before, played.result), caught(before, best.result))
    weight, fewer_shots = weighed(Fact.SHOTS, -0.8, shots(played.result, variant), shots(best.result, variant))
    yield min(weight, 8.5), fewer_shots  # Never more than a hit, or one of the best points.
    yield weighed(Fact.BEARS_OFF, 4, mine[OFF] - before.mine[OFF], better[OFF] - before.mine[OFF])
    if not before.in_contact:
        yield weighed(Fact.BRINGS_HOME, -3, sum(mine[HOME + 1 :]), sum(better[HOME + 1 :]))
        return
    if played.result.in_contact != best.result.in_contact:
        fact, race = (Fact.RACE, played.result) if best.result.in_contact else (Fact.BREAKS_CONTACT, best.result)
        yield 8, Difference(fact, race.my_pips, race.their_pips)
    for point in POINTS:
        if better[point] > 1 >= mine[point]:
            fact = Fact.KEEPS_POINT if before.mine[point] > 1 else Fact.MAKES_POINT
            yield POINT_WORTH.get(point, 1), Difference(fact, mine[point], better[point], point)
    if _prime(better) >= SHORTEST_PRIME:
        yield weighed(Fact.PRIME, 6.5, _prime(mine), _prime(better))
    back = sum(mine[opposite(HOME) :]), sum(better[opposite(HOME) :])
    yield weighed(Fact.ESCAPES, -3.5, *back)
    yield weighed(Fact.STAYS_BACK, 2.5, *back)
    yield weighed(Fact.BURIED, -3, sum(mine[1 : DEEP + 1]), sum(better[1 : DEEP + 1]))
    yield weighed(Fact.BLOTS, -1.5, mine[1:BAR].count(1), better[1:BAR].count(1))


def _prime(counts: bytes) -> int:
    return max(map(len, "".join("x" if counts[point] > 1 else " " for point in POINTS).split()), default=0)
