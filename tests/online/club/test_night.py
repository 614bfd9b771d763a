"""A club night, as its members' clients see it."""

import csv
import io

import pytest

from game.online.club import protocol
from game.online.club.client import ClubClient
from game.online.club.exports import csv_pieces
from game.online.club.memberships import Membership, new_address
from game.online.club.tournament import NOBODY
from game.rules import ClockSpeed, Terms
from tests.online.club.clubs import Clubhouse

GUESTS = ["Cem", "Dina", "Emre", "Fatma"]


@pytest.fixture
def house():
    return Clubhouse()


def score(house, client, cup, winner, loser, round=1, kind="score", **more):
    return house.do(client, kind, tournament=cup.id, round=round, winner=winner, loser=loser, **more)


def play_out(house, organiser, cup, winner=min):
    while cup.pending:
        players = cup.pending[0].players
        assert (
            score(house, organiser, cup, winner(players), sum(players) - winner(players), cup.pending[0].round) is None
        )


def test_a_correction_takes_the_voided_final_off_the_ladder_and_a_result_can_be_cleared(house):
    [ayse] = house.join("Ayşe")
    cup = house.tournament(ayse, GUESTS, boards=True)
    play_out(house, ayse, cup)

    def results():
        house.restart()
        rows = list(csv.reader(io.StringIO("".join(csv_pieces(house.club)))))[1:]
        assert sum(each.won for each in house.club.ladder.kinds["standard"].values()) == len(rows)
        return [row[1:3] for row in rows]

    score(house, ayse, cup, 5, 2)
    assert results() == [["Fatma", "Cem"], ["Dina", "Emre"]]
    score(house, ayse, cup, 2, 5)
    assert results() == [["Cem", "Fatma"], ["Dina", "Emre"], ["Cem", "Dina"]]
    assert house.do(ayse, "clear", tournament=cup.id, round=1, players=[3, 4]) is None
    assert house.do(ayse, "clear", tournament=cup.id, round=1, players=[3, 4]) == "no-result"
    assert results() == [["Cem", "Fatma"]] and [each.players for each in house.club.tournaments[cup.id].pending] == [
        (3, 4)
    ]


def test_an_odd_swiss_gives_its_first_bye_to_the_last_seed_at_no_cost_in_the_tie_break(house):
    [ayse] = house.join("Ayşe")
    cup = house.tournament(ayse, [*GUESTS, "Gül"], "swiss", boards=True, paced=True)
    assert cup.rounds[0][-1].players == (6, NOBODY)
    play_out(house, ayse, cup)
    assert len(cup.rounds) == 1, "the next round waits for the organiser"
    assert [(row.opponents_won, row.beaten_won) for row in house.club.standings(cup) if row.player == 6] == [(1, 1)]
    house.do(ayse, "enter", tournament=cup.id, member=5, on=False)
    assert [house.do(ayse, "pair", tournament=cup.id, round=2) for _ in "12"] == [None, "not-due"]
    assert sorted(player for each in cup.pending for player in each.players) == [2, 3, 4, 6]


def test_a_random_draw_differs_from_night_to_night_and_is_kept(house):
    [ayse] = house.join("Ayşe")
    names = [f"Guest {letter}" for letter in "abcdefghjkpq"]
    cups = [house.tournament(ayse, names, boards=True, random=True) for _ in range(3)]
    assert len({tuple(cup.players) for cup in cups}) > 1
    house.restart()
    assert list(house.club.tournaments.values()) == cups


def test_a_latecomer_takes_a_bye_unless_its_holder_has_played_on(house):
    [ayse] = house.join("Ayşe")
    cup = house.tournament(ayse, [*GUESTS, "Gül"], boards=True)
    score(house, ayse, cup, 3, 4, round=2)
    assert [house.do(ayse, "add", tournament=cup.id, name=name) for name in ("Hale", "Işık")] == [None, "no-free-bye"]
    assert (2, 7) in [each.players for each in cup.pending] and cup.outcome(cup.find(2, (3, 4))).winner == 3


def test_a_latecomer_to_a_round_robin_is_called_to_one_match_at_a_time(house):
    ayse, boris, cem, dina = house.join("Ayşe", "Boris", "Cem", "Dina")
    cup = house.tournament(ayse, [ayse, boris, cem], "round-robin")
    score(house, ayse, cup, 2, 3)
    assert house.do(dina, "enter", tournament=cup.id, member=4, on=True) is None
    assert len([each for each in cup.pending if 4 in each.players]) == 2 and len(dina.me["calls"]) <= 1
    play_out(house, ayse, cup)
    assert cup.finished and [row.won for row in house.club.standings(cup)] == [3, 2, 1, 0]


def test_each_round_has_its_length_and_losers_are_called_to_the_consolation_and_told_the_end(house):
    ayse, boris, cem, dina = players = house.join("Ayşe", "Boris", "Cem", "Dina")
    house.tournament(ayse, players, consolation=True, lengths=[2, 3, 5])
    assert ayse.me["calls"][0]["terms"]["length"] == 3
    house.sit(*players)
    house.win(ayse), house.win(boris)
    assert [(each.me["calls"][0]["terms"]["length"], each.me["calls"][0]["consolation"]) for each in (ayse, cem)] == [
        (5, False),
        (1, True),
    ]
    assert not cem.me["ending"]
    house.sit(ayse, boris, dina)
    house.wait(301)
    assert (cem.me["ending"]["place"], cem.me["ending"]["forfeited"]) == (None, True) and not ayse.me["ending"]
    house.win(boris)
    assert [(each.me["ending"]["place"], each.me["ending"]["won"]) for each in players] == [
        (2, False),
        (1, True),
        (4, False),
        (3, False),
    ]


def test_a_players_report_counts_when_the_other_confirms_it(house):
    ayse, boris, cem = house.join("Ayşe", "Boris", "Cem")
    cup = house.tournament(ayse, [ayse, boris, cem], boards=True, lengths=[5])
    assert score(house, boris, cup, 2, 3, kind="report", score=[4, 1]) == "bad-score"
    for client, points in ((boris, 1), (boris, 1), (cem, 2)):
        assert score(house, client, cup, 2, 3, kind="report", score=[5, points]) is None
    assert boris.me["boards"][0]["match"]["report"] == (3, 2, (5, 2)) and not house.club.ladder.results
    score(house, boris, cup, 2, 3, kind="report", score=[5, 2])
    assert cem.me["last"][0]["score"] == [2, 5] and score(house, cem, cup, 3, 2, kind="report") == "decided"
    assert score(house, cem, cup, 2, 1, round=2, kind="report") == "organisers-only"


def test_a_result_that_was_on_its_way_gives_way_to_what_has_happened_since(house):
    ayse, boris, cem = house.join("Ayşe", "Boris", "Cem")
    cup = house.tournament(ayse, [ayse, boris, cem], boards=True, lengths=[5])
    for winner, loser in ((2, 3), (3, 2)):
        score(house, boris, cup, winner, loser, kind="report", seen="open")
    assert score(house, ayse, cup, 2, 3, seen="reported") == "changed"
    assert score(house, cem, cup, 2, 3, kind="report", seen="reported") == "changed"
    assert score(house, ayse, cup, 3, 2, seen="reported") is None
    assert score(house, ayse, cup, 2, 3, seen="open") == "changed"
    assert score(house, ayse, cup, 2, 3, seen="3", score=[5, 1]) is None
    assert score(house, ayse, cup, 3, 2, seen="3") == "changed"
    for seen, refusal in (("3", "changed"), ("2 5 1", None)):
        assert house.do(ayse, "clear", tournament=cup.id, round=1, players=[2, 3], seen=seen) == refusal
    assert house.do(ayse, "cancel", tournament=cup.id, seen="open") == "changed"
    for seen, refusal in (("open", "changed"), ("running", None)):
        assert house.do(ayse, "enter", tournament=cup.id, member=3, on=False, seen=seen) == refusal
    assert house.do(ayse, "add", tournament=cup.id, name="Cem") == "withdrawn"
    old = house.club.address
    for refusal in (None, "changed"):
        assert house.do(ayse, "link", address=new_address(ayse.membership.home), seen=old) == refusal


def test_a_guest_claims_their_name_and_results_once_by_the_organisers_link(house):
    ayse, boris = house.join("Ayşe", "Boris")
    cup = house.tournament(ayse, ["Cme", "Dina", "Emre"], boards=True)
    play_out(house, ayse, cup)
    assert house.do(ayse, "rename", member=3, name="Cem") is house.do(ayse, "password", password="x") is None
    assert house.do(ayse, "rename", member=2, name="Bob") == "not-guest"
    assert "claim" not in house.see(boris, "member/3")
    code, cem = house.see(ayse, "member/3")["claim"]["code"], house.visitor()
    assert house.do(cem, "join", name="Cem", password="x") == "name-of-guest"
    assert house.do(cem, "join", name="", claim=f"4{code[1:]}") == "bad-claim"
    assert house.see(cem, f"claim/{code}")["door"]["claim"] == "Cem"
    assert house.do(cem, "join", name="", claim=code) is None
    assert (cem.me["name"], cem.me["last"][0]["won"], cem.me["ending"]["won"]) == ("Cem", True, True)
    assert house.do(house.visitor(), "join", name="", claim=code) == "bad-claim"


def test_online_a_mistyped_name_is_caught_and_an_entered_member_who_is_away_is_called(house):
    ayse, boris, _ = house.join("Ayşe", "Boris", "Cem")
    boris.look("", away=True)
    house.do(ayse, "tournament", title="", format="round-robin", terms={"length": 1}, wait=5, boards=False)
    assert house.do(ayse, "add", tournament=max(house.club.tournaments), name="Borris") == "unknown-name"
    assert ayse.parts["club"]["here"] == 2
    for member in house.club.roster.present.values():
        member.devices = ({"endpoint": member.name},)
    house.tournament(ayse, ["Ayşe", "boris", "Cem"], "round-robin")
    assert boris.me["calls"] and boris.is_busy and not house.lobby.calls.pushes
    house.sit(boris)
    house.wait(11)
    assert [each["endpoint"] for each, _ in house.lobby.calls.pushes] == ["Cem"]


def test_a_second_device_takes_over_a_seat_that_the_first_then_lets_go(house):
    ayse, boris, cem = players = house.join("Ayşe", "Boris", "Cem")
    house.tournament(ayse, players)
    phone = house.connect(ClubClient(Membership(house.club.address, boris.membership.secret)))
    house.sit(boris)
    assert boris.has_sat(boris.me["calls"][0]) and not phone.is_ready(phone.me["calls"][0])
    house.sit(phone)
    house.sit(cem)
    assert (len(phone.take_seats()), boris.take_seats()) == (1, [])


def test_a_season_adds_up_its_finished_tournaments_and_each_has_its_own_export(house):
    [ayse] = house.join("Ayşe")
    for season, winner in (("Winter", min), ("winter", max), ("Winter", min), ("Summer", max)):
        cup = house.tournament(ayse, GUESTS[:3], boards=True, season=season)
        play_out(house, ayse, cup, winner)
    house.tournament(ayse, GUESTS, boards=True, season="Winter")
    table = house.see(ayse, f"season/{min(house.club.tournaments)}")["season"]
    assert [(table["names"][str(row.player)], row.played, row.won) for row in table["rows"][:1]] == [("Cem", 3, 2)]
    assert sum(row.points for row in table["rows"]) == 3 * (3 + 2 + 1) and len(table["tournaments"]) == 4

    cup = house.tournament(ayse, ["Gül", "Hale", "Işık"], boards=True, lengths=[3])
    gul, hale, isik = cup.players
    score(house, ayse, cup, hale, isik, score=[3, 1])
    house.do(ayse, "enter", tournament=cup.id, member=gul, on=False)
    assert list(csv.reader(io.StringIO("".join(csv_pieces(house.club, cup)))))[1:] == [
        ["1", "Hale", "main", "1", "3", "Işık", "won", "entered", "3", "1"],
        ["1", "Hale", "main", "2", "3", "Gül", "won", "forfeit", "", ""],
        ["2", "Gül", "main", "1", "3", "", "won", "bye", "", ""],
        ["2", "Gül", "main", "2", "3", "Hale", "lost", "forfeit", "", ""],
        ["3", "Işık", "main", "1", "3", "Hale", "lost", "entered", "1", "3"],
    ]


def test_members_post_and_organisers_pin_and_remove(house):
    ayse, boris, cem = house.join("Ayşe", "Boris", "Cem")
    assert [house.do(boris, "notice", text=text) for text in "abcd"] == [None, None, None, "too-many-posts"]
    first, second, third = house.club.notices
    assert house.do(cem, "unpin", notice=first) == house.do(boris, "pin", notice=first, on=True) == "organisers-only"
    (
        house.do(ayse, "pin", notice=first, on=True),
        house.do(boris, "unpin", notice=second),
        house.do(ayse, "unpin", notice=third),
    )
    assert [(each["text"], each["pinned"]) for each in house.see(cem, "play")["notices"]["posts"]] == [("a", True)]


def test_whoever_left_is_the_same_member_again_by_the_link(house):
    ayse, boris = house.join("Ayşe", "Boris")
    assert house.do(boris, "leave") is None and not boris.membership.title
    house.disconnect(boris)
    assert house.connect(boris).parts["door"]["former"] == "Boris" and not boris.me
    assert house.do(boris, "join", name="Boris") is None
    assert boris.me["id"] == 2 and boris.membership.title and len(house.see(ayse, "members")["members"]["list"]) == 2


def test_a_club_has_slow_tables_besides_its_live_ones_and_the_lounge_has_none(house):
    slow = Terms(1, clock=ClockSpeed.WEEK)
    ayse, boris = house.join("Ayşe", "Boris")
    for _ in range(protocol.MAX_TABLES + 1):
        ayse.offer(slow, 2)
        house.settle()
        boris.accept(boris.me["challenges"][0]["id"])
        house.settle()
        ayse.take_seats(), boris.take_seats()
    assert [table.terms for table in house.club.tables.values()] == [slow] * 6
    assert house.do(ayse, "offer", terms={"length": 1}) is None
    house.clients[boris].protocol = 2
    assert house.do(boris, "offer", terms=slow.to_json()) == "too-slow"
    lounge = Clubhouse(protocol.LOUNGE_ADDRESS)
    lounge.do(*lounge.join(""), "offer", terms=slow.to_json())
    assert lounge.lobby.offers[1].terms.clock == "normal"
