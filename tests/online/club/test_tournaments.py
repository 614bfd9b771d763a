"""The pairings and the standings, held to their rules for every size."""

import random
from collections import Counter
from contextlib import suppress
from itertools import chain, combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.formats.friend.entry import Refused
from game.online.club.decisions import decide
from game.online.club.pairing import nearest_first, next_round
from game.online.club.protocol import FEWEST_PLAYERS, MOST_PLAYERS
from game.online.club.standings import standings as standings_of
from game.online.club.tournament import NOBODY, UNKNOWN, MatchResult, Tournament
from tests.online.club.clubs import FORMATS, Clubhouse

SIZES = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)


def started(format, size, **rules):
    rules = {"format": format, "terms": {"length": 1}, "consolation": False, "paced": False, "lengths": [], **rules}
    return Tournament(1, rules, players=list(range(1, size + 1)), starters=size)


def played_out(format, size, winner, between=lambda tournament: None, rounds=None):
    tournament = started(format, size)
    while not tournament.finished and len(tournament.rounds) != rounds:
        if tournament.needs_round:
            tournament.add_round(next_round(tournament))
        for fixture in tournament.pending:
            tournament.decide(fixture, MatchResult(winner(fixture.players), "played"))
        between(tournament)
    return tournament


def meetings(tournament):
    return Counter(frozenset(fixture.players) for round_ in tournament.rounds for fixture in round_)


def seated(round_):
    return sorted(player for fixture in round_ for player in fixture.players if player not in (NOBODY, UNKNOWN))


def test_a_knockout_of_any_size_gives_the_byes_to_the_best_seeds_and_beats_all_but_one_once():
    for size in SIZES:
        tournament = played_out("knockout", size, min)
        first, standings = tournament.rounds[0], standings_of(tournament)
        byes = sorted(fixture.other(NOBODY) for fixture in first if NOBODY in fixture.players)
        assert seated(first) == tournament.players and len(first) < size <= 2 * len(first)
        assert byes == list(range(1, 2 * len(first) - size + 1))
        for round_ in tournament.rounds[1:]:
            assert seated(round_) == list(range(1, 2 * len(round_) + 1)), "the best seeds meet as late as can be"
        assert [row.lost for row in standings] == [0] + [1] * (size - 1)
        assert [row.place for row in standings[:4]] == [1, 2, 3, 3][:size]


def test_a_round_robin_of_any_size_has_everybody_meet_everybody_once():
    for size in SIZES:
        tournament = started("round-robin", size)
        field = [NOBODY] * (size % 2) + tournament.players
        for _ in range(tournament.round_count):
            tournament.rounds.append(next_round(tournament))
            assert sorted(chain(*tournament.rounds[-1])) == field
        assert sorted(map(tuple, map(sorted, chain(*tournament.rounds)))) == list(combinations(field, 2))


def test_a_swiss_of_any_size_repeats_no_pairing_and_no_bye_and_leaves_at_most_one_unbeaten():
    """Large matchings are slow, so most large fields play two rounds only."""
    for size in SIZES:
        is_whole = size <= 40 or size in (63, 65, 101, 128)
        tournament = played_out("swiss", size, random.Random(size).choice, rounds=None if is_whole else 2)
        assert all(seated(round_) == tournament.players for round_ in tournament.rounds)
        assert set(meetings(tournament).values()) == {1}
        # In a small field, avoiding a repeat can keep the two leaders apart.
        assert sum(row.lost == 0 for row in standings_of(tournament)) <= 1 or size <= 8 or not is_whole


def matchings(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in matchings([player for player in players[1:] if player != other]):
            yield [(players[0], other), *rest]


@pytest.mark.parametrize("size", range(3, 11))
def test_no_swiss_round_without_repeats_has_closer_scores_than_the_one_chosen(size):
    def compare(tournament):
        wins = {row.player: row.won for row in standings_of(tournament)} | ({NOBODY: -1} if size % 2 else {})
        fresh = [
            pairs for pairs in matchings(list(wins)) if meetings(tournament).keys().isdisjoint(map(frozenset, pairs))
        ]
        spreads = [sum((wins[a] - wins[b]) ** 2 for a, b in pairs) for pairs in [next_round(tournament), *fresh]]
        assert tournament.finished or spreads[0] == min(spreads[1:])

    played_out("swiss", size, random.Random(size).choice, compare)


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.sampled_from(FORMATS), st.integers(3, 14), st.integers(), st.sampled_from([0, 0.3, 1]))
def test_standings_follow_the_results_whoever_withdraws_or_stays_away(format, size, seed, mishaps):
    chance = random.Random(seed)

    def withdraw_somebody(tournament):
        if chance.random() < mishaps:
            tournament.withdraw(chance.choice(tournament.players))
        assert all(tournament.withdrawn.isdisjoint(fixture.players) for fixture in tournament.pending)

    def winner(players):
        return NOBODY if chance.random() < mishaps / 2 else chance.choice(players)

    tournament = played_out(format, size, winner, withdraw_somebody)
    rows = standings_of(tournament)
    fixtures = [fixture for round_ in tournament.rounds for fixture in round_]
    counted = [each for each in fixtures if format == "swiss" or NOBODY not in each.players]
    wins = Counter(tournament.outcome(fixture).winner for fixture in counted)
    wins[NOBODY] = 0
    assert sorted(row.player for row in rows) == tournament.players
    assert all(len(set(seated(round_))) == len(seated(round_)) for round_ in tournament.rounds)
    for row in rows:
        own = [fixture for fixture in counted if row.player in fixture.players]
        assert (row.won, row.won + row.lost) == (wins[row.player], len(own))
        if format != "knockout":
            assert row.opponents_won == sum(wins[fixture.other(row.player) or row.player] for fixture in own)
    for count, (above, below) in enumerate(pairwise(rows), 2):
        merits = [(row.won, row.opponents_won, row.beaten_won) for row in (above, below)]
        if format == "knockout":
            merits = [sum(tournament.outcome(each).winner == row.player for each in fixtures) for row in (above, below)]
        assert merits[0] >= merits[1]
        assert below.place == (above.place if merits[0] == merits[1] else count)


def test_a_consolation_of_any_size_beats_all_but_three_twice_and_places_everybody():
    for size in [*range(3, 20), 31, 33, 64, 65, 127, 128]:
        tournament, chance = started("knockout", size, consolation=True), random.Random(size)
        tournament.add_round(next_round(tournament))
        while pending := tournament.pending:
            assert len(set(seated(pending))) == 2 * len(pending), "nobody has two matches at once"
            tournament.decide(pending[0], MatchResult(chance.choice(pending[0].players), "played"))
        rows = standings_of(tournament)
        assert [row.lost for row in rows] == [0, 1, 1] + [2] * (size - 3)
        assert sum(row.won for row in rows) == sum(row.lost for row in rows), "a bye is no win"
        assert [row.place for row in rows[:4]] == [1, 2, 3, 4][:size]


def through_mishaps(format, size, seed):
    """Plays a tournament in a club's log, with latecomers, leavers, corrections and cleared results."""
    house, chance = Clubhouse(), random.Random(seed)
    club = house.club
    house.lobby.write({"type": "join", "token": "0", "name": "Organiser"}, 0)

    def order(kind, **fields):
        with suppress(Refused):
            house.lobby.write(decide(club, club.roster[1], {"type": kind, **fields}), 0, 1)

    rules = {"terms": {"length": 1}, "wait": 5, "boards": True, "random": False, "paced": True}
    order("tournament", title="", format=format.partition("+")[0], consolation="+" in format, **rules)
    cup, mishaps = club.tournaments[3], 8
    for _ in range(size):
        order("add", tournament=3, name="")
    order("start", tournament=3)
    while not cup.finished:
        if cup.needs_round:
            house.lobby.write({"type": "round", "tournament": 3, "pairs": next_round(cup)}, 0)
            continue
        fixture = chance.choice(cup.pending)
        winner = chance.choice(fixture.players)
        order("score", tournament=3, round=fixture.round, winner=winner, loser=fixture.other(winner))
        if mishaps and chance.random() < 4 / size:
            mishaps, old = mishaps - 1, chance.choice(list(cup.outcomes))
            played = {each: cup.outcome(each) for each in cup.fixtures if each in cup.outcomes}
            match chance.choice(["late", "leave", "correct", "clear"]):
                case "late":
                    order("add", tournament=3, name="")
                    kept = {each: cup.outcome(each) for each in cup.fixtures if each in played}
                    assert all(kept.get(each) == outcome for each, outcome in played.items() if outcome.how != "bye")
                case "leave":
                    order("enter", tournament=3, member=chance.choice(cup.players), on=False)
                case "correct":
                    order("score", tournament=3, round=old.round, winner=old.second, loser=old.first)
                case "clear":
                    order("clear", tournament=3, round=old.round, players=old.players)
        assert all(cup.withdrawn.isdisjoint(each.players) for each in cup.pending)
    return house, cup


def hold_to_its_rules(format, size, seed):
    house, cup = through_mishaps(format, size, seed)
    club, rows = house.club, standings_of(cup)
    assert sorted(row.player for row in rows) == sorted(cup.players) and len(cup.players) <= MOST_PLAYERS
    assert all(len(set(seated(round_))) == len(seated(round_)) for round_ in cup.rounds)
    assert all(above.place <= below.place for above, below in pairwise(rows)) and rows[0].place == 1
    real = [each for each in cup.fixtures if NOBODY not in each.players]
    if cup.is_knockout:
        assert seated(cup.rounds[0]) == sorted(cup.players)
        assert max(row.lost for row in rows) <= (2 if cup.rules["consolation"] else 1)
        assert [row.lost for row in rows].count(0) <= 1
    elif format == "round-robin":
        assert sorted(tuple(sorted(each.players)) for each in real) == list(combinations(sorted(cup.players), 2))
    elif len(cup.players) - len(cup.withdrawn) > 2 * cup.round_count:
        assert len({frozenset(each.players) for each in real}) == len(real), "nobody meets twice"
    decided = [(each, cup.outcome(each)) for each in real]
    rated = [(outcome.winner, each.other(outcome.winner)) for each, outcome in decided if outcome.how != "forfeit"]
    assert Counter(rated) == Counter((each.winner, each.loser) for each in club.ladder.results if not each.void)
    club.ladder.catch_up()
    house.restart()
    assert house.club.tournaments[3] == cup and house.club.ladder.kinds == club.ladder.kinds


@settings(max_examples=120, deadline=None, derandomize=True)
@given(st.sampled_from([*FORMATS, "knockout+consolation"]), st.integers(3, 17), st.integers())
def test_every_format_keeps_its_rules_through_late_entries_withdrawals_and_corrections(format, size, seed):
    hold_to_its_rules(format, size, seed)


@pytest.mark.heavy
@pytest.mark.parametrize("format", [*FORMATS, "knockout+consolation"])
def test_so_it_does_at_every_size(format):
    """A round robin of 128 has 8,128 matches, so it is tried at fewer sizes."""
    for size in [*range(3, 25), 63, 128] if format == "round-robin" else SIZES:
        hold_to_its_rules(format, size, size)


def test_in_a_round_robin_beating_the_stronger_players_breaks_a_tie():
    winners = {(1, 2): 2, (1, 3): 1, (1, 4): 1, (2, 3): 2, (2, 4): 4, (3, 4): 3}
    tournament = played_out("round-robin", 4, lambda players: winners[tuple(sorted(players))])
    assert [(row.player, row.won) for row in standings_of(tournament)] == [(2, 2), (1, 2), (4, 1), (3, 1)]


def test_the_nearest_ratings_are_paired_first_and_never_two_who_may_not_meet():
    ratings = [1500, 1900, 1620, 1600, 1100]
    assert nearest_first(ratings, float, lambda a, b: True) == [[1600, 1620], [1100, 1500]]
    assert nearest_first(ratings, float, lambda a, b: {a, b} != {1600, 1620}) == [[1500, 1600], [1620, 1900]]
