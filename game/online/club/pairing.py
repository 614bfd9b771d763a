"""Who plays whom: the next round of a tournament, and strangers in the lounge."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import rustworkx

from game.online.club.messages import Pair
from game.online.club.standings import standings
from game.online.club.tournament import NOBODY, Tournament

T = TypeVar("T")
# A player is matched among so many of the next in rank. That is over twice a Swiss's rounds, so it leaves room to avoid
# every repeat, and the matching of 128 players takes a fraction of the time that it would among all.
NEIGHBOURS = 16
REPEAT_COST = 10_000  # More than all the differences in score of a round together.


def next_round(tournament: Tournament) -> list[Pair]:
    players = tournament.players
    if tournament.is_knockout:
        return _bracket(players)
    if tournament.rules["format"] == "round-robin":
        return _circle(players, len(tournament.rounds))
    if tournament.rounds:
        return _swiss(tournament)
    return [*_circle(players[:-1], 0), (players[-1], NOBODY)] if len(players) % 2 else _circle(players, 0)


def nearest_first(
    seekers: Sequence[T], rating: Callable[[T], float], may_meet: Callable[[T, T], bool]
) -> list[list[T]]:
    """Pairs the two whose ratings are nearest, then the nearest two of the rest, and so on."""
    ranked = sorted(seekers, key=rating)
    ratings, taken, pairs = list(map(rating, ranked)), set[int](), []
    for low, high in sorted(_near(len(ranked)), key=lambda pair: ratings[pair[1]] - ratings[pair[0]]):
        if low not in taken and high not in taken and may_meet(ranked[low], ranked[high]):
            taken |= {low, high}
            pairs.append([ranked[low], ranked[high]])
    return pairs


def _near(count: int) -> Iterator[Pair]:
    return ((low, high) for low in range(count) for high in range(low + 1, min(count, low + 1 + NEIGHBOURS)))


def _bracket(seeded: list[int]) -> list[Pair]:
    """The best seeds get the byes, and meet as late as can be."""
    order = [0]
    while len(order) < len(seeded):
        order = [seed for better in order for seed in (better, 2 * len(order) - 1 - better)]
    places = [seeded[seed] if seed < len(seeded) else NOBODY for seed in order]
    return list(zip(places[::2], places[1::2], strict=True))


def _circle(players: list[int], turns: int) -> list[Pair]:
    """One player stays seated while the others move round a long table, and each plays whoever is opposite."""
    *moving, fixed = [*players, NOBODY] if len(players) % 2 else players
    seats = [*moving[turns:], *moving[:turns], fixed]
    return [(seats[seat], seats[-1 - seat]) for seat in range(len(seats) // 2)]


def _swiss(tournament: Tournament) -> list[Pair]:
    """The round with the fewest repeats, and then the closest scores. The bye is a player below all the others."""
    wins = {row.player: row.won for row in standings(tournament) if row.player not in tournament.withdrawn}
    if len(wins) % 2:
        wins[NOBODY] = -1
    ranked = list(wins)
    met = {frozenset(fixture.players) for fixture in tournament.fixtures}
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(ranked)
    for high, low in _near(len(ranked)):
        first, second = ranked[high], ranked[low]
        graph.add_edge(high, low, (wins[first] - wins[second]) ** 2 + (REPEAT_COST if {first, second} in met else 0))
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda cost: 2 * REPEAT_COST - cost)
    return [(ranked[high], ranked[low]) for high, low in sorted(map(sorted, pairs))]
