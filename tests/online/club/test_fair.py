"""Names, ratings and limits that hold against mischief, and against time."""

import csv
import io

import pytest

from game.online.club import protocol
from game.online.club.exports import csv_pieces
from game.online.club.ladder import Ladder, Result
from game.online.club.protocol import LOUNGE_ADDRESS
from game.rules import Terms
from tests.online.club.clubs import Clubhouse


def rating(house, member):
    return house.club.ladder.rating(member, Terms(1))


@pytest.mark.parametrize(
    "name", ["Νikos", "NIKOS", "Nik0s", "AIice", "A1ice", "Alice\ufe0e", "ALICE", "Аlicе", "Ernma"]
)
def test_a_name_that_unicode_lists_as_confusable_is_taken(name):
    house = Clubhouse()
    house.join("Nikos", "Alice", "Emma")
    assert house.do(house.visitor(), "join", name=name) == "name-taken"


def test_different_names_stay_apart_and_one_that_shows_nothing_is_none():
    house = Clubhouse()
    ali, *_, blank = house.join("Ali", "All", "Mia", "Maria", "Мария", "Μαρίνα", "Ayşe", "Ayse", "李", "🎲", "\u115f")
    assert blank.me["name"] == "Player 11" and house.do(ali, "name", name="\u115f\u3164") == "empty"


@pytest.mark.parametrize("delimiter", ",;")
def test_no_cell_of_an_export_is_a_formula_whichever_mark_a_spreadsheet_splits_at(delimiter):
    house = Clubhouse()
    house.play(*house.join("a;=1+1;", 'b;"@2,=3'), Terms(1))
    text = "".join(csv_pieces(house.club))
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert '"a;\'=1+1;"' in text and not [cell for cell in cells if cell.startswith(("=", "@", "+"))]


def test_the_lounge_rates_only_what_was_played_and_repeats_for_less():
    house = Clubhouse(LOUNGE_ADDRESS)
    ayse, boris, cem = house.join("", "", "")
    house.play(ayse, boris, Terms(1), rolls=1, cut_short="resigned")
    [last] = ayse.me["last"]
    assert (rating(house, 1), rating(house, 2), last["rated"], last["cut_short"]) == (1500, 1500, False, "resigned")
    assert house.see(ayse, "ladder")["ladder"]["kinds"] == []
    house.play(ayse, cem, Terms(1), rolls=30, cut_short="time")
    assert round(rating(house, 3)) == 1490, "leaving a lost game loses"
    for _ in range(20):
        house.play(ayse, boris, Terms(1))
    assert 1525 < rating(house, 1) < 1530
    house.now += 8 * 24 * 60 * 60
    house.play(boris, ayse, Terms(1))
    assert boris.me["last"][0]["change"] > 9


def test_a_page_that_nobody_sees_does_not_sit_down_and_its_search_stops():
    house = Clubhouse(LOUNGE_ADDRESS)
    ayse, boris = house.join("", "")
    ayse.is_hidden = True
    ayse.offer(Terms(1)), boris.offer(Terms(1))
    house.settle()
    house.wait(16)
    assert not house.club.tables and not ayse.wanted_table and ayse.outcomes[-1].refusal == "missed"
    assert boris.me["offer"]


def test_muting_clears_the_flood():
    house = Clubhouse()
    ayse, boris = house.join("Ayşe", "Boris")
    for client, kind in ((ayse, "chat"), (boris, "chat"), (boris, "notice")):
        house.do(client, kind, text="Hello")
    house.do(ayse, "mute", member=2, on=True)
    seen = house.see(ayse, "play")
    assert [line.by["name"] for line in seen["chat"]["lines"]] == ["Ayşe"] and not seen["notices"]["posts"]
    assert house.do(boris, "offer", terms={"length": 1}, member=1) == "muted"


def test_a_full_lounge_lets_go_of_whoever_played_longest_ago_who_can_come_back(monkeypatch):
    monkeypatch.setattr(protocol, "MAX_LOUNGE_MEMBERS", 3)
    house = Clubhouse(LOUNGE_ADDRESS)
    ayse, boris, cem = house.join("Ayşe", "Boris", "Cem")
    house.play(ayse, cem, Terms(1))
    assert house.do(house.visitor(), "join", name="Dina") == "club-full", "all three are here"
    for client in (ayse, boris, cem):
        house.disconnect(client)
    house.join("Dina", "Emre")
    assert [each.name for each in house.club.roster.present.values()] == ["Cem", "Dina", "Emre"]
    assert house.do(house.connect(ayse), "join", name="") is None
    assert (ayse.me["name"], ayse.me["last"][0]["won"]) == ("Ayşe", True)


def test_a_full_log_can_still_be_put_right(monkeypatch):
    house = Clubhouse()
    ayse, boris, cem = house.join("Ayşe", "Boris", "Cem")
    cup = house.tournament(ayse, [ayse, boris, cem], boards=True)
    monkeypatch.setattr(protocol, "MAX_ENTRIES", 1)
    assert house.do(boris, "team", team="Reds") == house.do(ayse, "notice", text="Hello") == "log-full"
    assert house.do(ayse, "score", tournament=cup.id, round=1, winner=2, loser=3) is None
    assert house.do(ayse, "password", password="x") is house.do(ayse, "remove", member=3) is None


def test_a_command_that_comes_twice_takes_effect_once():
    house = Clubhouse()
    [ayse] = house.join("Ayşe")
    for kind in ("chat", "notice"):
        ayse.send({"type": kind, "text": "Hello"})
        [command_id] = waiting = dict(ayse.outbox.waiting)
        house.settle()
        ayse.outbox.waiting = waiting
        ayse.try_again()
        house.settle()
        assert command_id not in ayse.outbox.waiting
    assert len(house.lobby.chat) == len(house.club.notices) == 1


def test_a_corrected_ladder_is_the_one_that_the_right_results_would_have_made():
    def result(number, swapped=False):
        players = 1 + number % 7, 8 + number % 5
        return Result(number, *(players[::-1] if swapped else players), Terms(1 + number % 3))

    corrected, right = Ladder(), Ladder()
    for number in range(1000):
        corrected.record(number, result(number))
        if number == 900:
            corrected.record(3, result(3, swapped=True))
            corrected.set_void(500, True)
        if number > 900 and number % 30 == 0:
            next(corrected.catching_up())
        if number != 500:
            right.record(number, result(number, swapped=number == 3))
    assert len(list(corrected.catching_up())) > 1 and corrected.kinds == right.kinds
    assert list(corrected.history(4)) == list(right.history(4))
