"""Places in a tournament, and points over a season of them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from game.online.club.tournament import NOBODY, Tournament

Merit = tuple[int, ...]


class Standing(NamedTuple):
    place: int  # Players whom nothing separates share one.
    player: int
    won: int
    lost: int
    opponents_won: int  # The first tie-break, Buchholz's.
    beaten_won: int  # The second, Sonneborn and Berger's.


class SeasonRow(NamedTuple):
    place: int
    player: int
    points: int
    played: int  # Tournaments,
    won: int  # and first places in them.


def standings(tournament: Tournament) -> list[Standing]:
    """A bye counts as a win, but not in a round robin, where everybody has one or nobody has."""
    met = [
        (player, fixture.other(player), outcome.winner == player)
        for fixture in tournament.fixtures
        if (outcome := tournament.outcome(fixture))
        and (outcome.how != "bye" or tournament.rules["format"] != "round-robin")
        for player in fixture.players
        if player != NOBODY
    ]
    won = Counter(player for player, _, has_won in met if has_won)
    lost = Counter(player for player, _, has_won in met if not has_won)
    opponents: Counter[int] = Counter()
    beaten: Counter[int] = Counter()
    for player, other, has_won in () if tournament.is_knockout else met:
        # A bye is taken for an opponent as good as the player, so that it costs nothing.
        strength = won[player if other == NOBODY and tournament.fair_byes else other]
        opponents[player] += strength
        beaten[player] += strength if has_won else 0
    merits: dict[int, Merit] = {each: (won[each], opponents[each], beaten[each]) for each in tournament.players}
    if tournament.rules["consolation"]:
        merits = _merits_with_consolation(tournament)
    if tournament.is_knockout and tournament.fair_byes:
        won -= Counter(player for player, other, _ in met if other == NOBODY)  # It took them on, but they beat nobody.
    return [
        Standing(place, player, won[player], lost[player], opponents[player], beaten[player])
        for place, player in _placed(merits)
    ]


def season_table(results: Iterable[list[Standing]]) -> list[SeasonRow]:
    """A tournament gives a point for taking part, and one for each other player who did not finish higher."""
    points: Counter[int] = Counter()
    played: Counter[int] = Counter()
    won: Counter[int] = Counter()
    for rows in results:
        points.update({row.player: len(rows) + 1 - row.place for row in rows})
        played.update(row.player for row in rows)
        won.update(row.player for row in rows if row.place == 1)
    merits: dict[int, Merit] = {player: (points[player], won[player]) for player in points}
    return [SeasonRow(place, player, points[player], played[player], won[player]) for place, player in _placed(merits)]


def _merits_with_consolation(tournament: Tournament) -> dict[int, Merit]:
    """The finalists come first, and then the rest by how far they got in the consolation."""
    merits: dict[int, Merit] = dict.fromkeys(tournament.players, ())
    for fixture in tournament.fixtures:
        outcome, is_final = tournament.outcome(fixture), fixture.round == tournament.round_count
        for player in merits.keys() & fixture.players:
            merits[player] = is_final, fixture.round, bool(outcome and outcome.winner == player)
    return merits


def _placed(merits: dict[int, Merit]) -> list[tuple[int, int]]:
    ranked = sorted(merits, key=merits.__getitem__, reverse=True)
    places: dict[Merit, int] = {}
    return [(places.setdefault(merits[player], number), player) for number, player in enumerate(ranked, 1)]
