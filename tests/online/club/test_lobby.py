"""A club as its members' clients see it."""

import csv
import io

import pytest

from game.formats.friend.entry import Refused
from game.formats.friend.file import follow
from game.formats.friend.log import Log
from game.online.club import protocol
from game.online.club.calls import ANSWER_SECONDS
from game.online.club.client import ClubClient
from game.online.club.decisions import BY_ORGANISERS, decide
from game.online.club.exports import csv_pieces
from game.online.club.memberships import Membership, new_address
from game.online.club.protocol import LOUNGE_ADDRESS
from game.online.club.snapshot import UPDATED_A_TICK, updates
from game.rules import VARIANTS, Terms
from tests.online.club.clubs import FORMATS, Clubhouse


@pytest.fixture
def house():
    return Clubhouse()


def ladder(house, client, kind="standard"):
    rows = house.see(client, f"ladder/{kind}")["ladder"]["players"]
    return [(row["name"], row["rating"], row["won"], row["lost"]) for row in rows]


@pytest.mark.parametrize(
    "name", ["Boris", "BORIS", " bo ris.", "Воris", "Bo\u200dris", "Ｂｏｒｉｓ", "BORİS", "Boris\u3164"]
)
def test_nobody_can_take_a_name_that_reads_like_a_members(house, name):
    ayse, _ = house.join("Ayşe", "Boris")
    assert house.do(house.visitor(), "join", name=name) == "name-taken"
    assert house.do(ayse, "name", name=name) == "name-taken"


def test_a_visitor_sees_only_the_door_and_needs_the_password(house):
    (ayse,) = house.join("Ayşe")
    house.do(ayse, "password", password="hashed")
    visitor = house.visitor()
    assert house.see(visitor, "play") == {"door": {"title": "Tuesdays", "locked": True, "members": 1}}
    assert house.do(visitor, "chat", text="Hello") == "not-allowed"
    assert house.do(visitor, "join", name="") == "wrong-password"
    assert house.do(visitor, "join", name="", password="hashed") is None
    assert (visitor.me["name"], visitor.me["organiser"], ayse.me["organiser"]) == ("Player 2", False, True)


def test_a_changed_link_shuts_out_strangers_but_not_members(house):
    ayse, boris = house.join("Ayşe", "Boris")
    old, at_the_door = house.club.address, house.visitor()
    house.disconnect(boris)
    assert house.do(ayse, "link", address=new_address()) == "not-allowed", "its home must stay"
    house.do(ayse, "link", address=new_address(ayse.membership.home))
    assert house.do(at_the_door, "join", name="Cem") == "no-club"
    with pytest.raises(Refused, match="no such club"):
        house.visitor(old)
    assert house.connect(boris).membership.address == house.club.address != old


def test_the_private_link_makes_another_device_the_same_member(house):
    (ayse,) = house.join("Ayşe")
    phone = house.connect(ClubClient(Membership(house.club.address, ayse.membership.secret)))
    assert phone.me == ayse.me


def test_only_an_organiser_runs_the_club_and_the_last_cannot_step_down(house):
    ayse, boris = house.join("Ayşe", "Boris")
    for kind in BY_ORGANISERS:
        with pytest.raises(Refused, match="Only an organiser"):
            decide(house.club, house.club.roster[2], {"type": kind})
    assert house.do(ayse, "leave") == house.do(ayse, "organiser", member=1, on=False) == "last-organiser"
    house.do(ayse, "mute", member=2, on=True)
    assert house.do(boris, "chat", text="Hello") == house.do(boris, "name", name="Hello") == "muted"
    house.do(ayse, "organiser", member=2, on=True)
    assert house.do(boris, "remove", member=1) is None
    assert house.do(ayse, "notice", text="I am back") == "removed"


def test_each_limit_has_its_own_refusal(house, monkeypatch):
    for limit in ("MAX_MEMBERS", "MAX_NOTICES", "MAX_TOURNAMENTS", "MAX_TABLES", "MOST_PLAYERS"):
        monkeypatch.setattr(protocol, limit, 2 if limit == "MAX_MEMBERS" else 1)
    ayse, boris = house.join("Ayşe", "Boris")
    assert house.do(house.visitor(), "join", name="Cem") == "club-full"
    assert [house.do(ayse, "notice", text="At eight") for _ in "12"] == [None, "too-many-notices"]
    rules = {"title": "", "format": "swiss", "terms": {"length": 1}, "wait": 5, "boards": False}
    assert [house.do(ayse, "tournament", **rules) for _ in "12"] == [None, "too-many-tournaments"]
    cup = {"tournament": max(house.club.tournaments)}
    assert [house.do(ayse, "enter", member=each, on=True, **cup) for each in (1, 2)] == [None, "too-many-players"]
    assert house.do(ayse, "start", **cup) == "too-few-players"
    ayse.offer(Terms(1))
    boris.accept(house.see(boris, "play")["offers"]["list"][0]["id"])
    house.settle()
    assert house.do(ayse, "offer", terms={"length": 1}) == "too-many-tables"
    monkeypatch.setattr(protocol, "MAX_ENTRIES", house.club.length)
    assert house.do(boris, "team", team="Reds") == "log-full"


def test_each_player_makes_a_new_secret_for_a_table_and_knows_its_own_entry(house):
    ayse, boris = house.join("Ayşe", "Boris")
    house.play(ayse, boris, Terms(1))
    ayse.offer(Terms(3))
    boris.accept(house.see(boris, "play")["offers"]["list"][0]["id"])
    house.settle()
    (mine,), (theirs,) = ayse.take_seats(), boris.take_seats()
    sitters = house.rooms[mine.room]
    seats = [mine if sitter.member.id == 1 else theirs for sitter in sitters]
    assert seats[0].made(sitters[0].entry, "") and seats[1].made(sitters[1].entry, follow(Log(), sitters[0].entry).head)
    assert len({sitter.entry["commit"] for table in house.rooms.values() for sitter in table}) == 4
    assert mine.secret != ayse.membership.secret and not ayse.take_seats() and not ayse.wanted_table


def test_a_challenge_is_for_one_member_who_may_decline_it(house):
    ayse, boris, cem = house.join("Ayşe", "Boris", "Cem")
    ayse.offer(Terms(1), boris.me["id"])
    assert house.see(cem, "play")["offers"]["list"] == []
    offer = boris.me["challenges"][0]["id"]
    assert house.do(cem, "accept", offer=offer) == "gone"
    house.do(boris, "decline", offer=offer)
    assert (ayse.outcomes[-1].refusal, ayse.wanted_table, ayse.me["offer"]) == ("declined", None, None)


def test_an_open_table_comes_back_with_its_member_and_outlives_an_opponent_who_never_sits(house):
    ayse, boris = house.join("Ayşe", "Boris")
    ayse.offer(Terms(1))
    house.settle()
    house.disconnect(ayse)
    assert house.see(boris, "play")["offers"]["list"] == []
    house.connect(ayse)
    house.do(boris, "accept", offer=ayse.me["offer"]["id"])  # Without the wish that would make the client sit.
    assert ayse.me["calls"][0]["sat"] and not ayse.me["offer"]
    house.wait(ANSWER_SECONDS)
    assert ayse.me["offer"] and not ayse.me["calls"] and not house.club.ladder.results


def test_the_ladder_keeps_kinds_apart_and_ranks_teams(house):
    ayse, boris, cem = house.join("Ayşe", "Boris", "Cem")
    house.play(ayse, boris, Terms(1))
    house.play(boris, ayse, Terms(4, VARIANTS["plakoto"]))
    house.play(ayse, cem, Terms(1, VARIANTS["nackgammon"]))
    for client, team in ((ayse, "Reds"), (boris, "reds"), (cem, "Blues")):
        house.do(client, "team", team=team)
    house.restart()
    # By FIBS's formula, a newcomer's first win over an equal is worth 2 √length (5 - length / 100).
    assert ladder(house, cem, "plakoto") == [("Boris", 1520, 1, 0), ("Ayşe", 1480, 0, 1)]
    assert ladder(house, cem) == [("Ayşe", 1520, 2, 0), ("Cem", 1490, 0, 1), ("Boris", 1490, 0, 1)]
    assert [(team["name"], team["rating"]) for team in cem.parts["ladder"]["teams"]] == [
        ("Reds", 1505),
        ("Blues", 1490),
    ]
    page = house.see(cem, "member/1")["member"]
    assert [(row["name"], row["won"], row["lost"]) for row in page["rivals"]] == [("Boris", 1, 1), ("Cem", 1, 0)]
    assert [row["score"] for row in page["results"]] == [[1, 0], [0, 4], [1, 0]]


def test_a_name_stays_text_in_the_exported_results(house):
    house.play(*house.join("=SUM(A1:A9)", 'Boris, "the bold"'), Terms(3))
    _, row = csv.reader(io.StringIO("".join(csv_pieces(house.club))))
    assert row == ["2027-01-15T08:00Z", "'=SUM(A1:A9)", 'Boris, "the bold"', "3", "0", "standard", "standard", "3", ""]


def test_a_no_show_forfeits_after_the_wait_which_starts_afresh_with_the_relay(house):
    ayse, boris, cem, dina = players = house.join("Ayşe", "Boris", "Cem", "Dina")
    cup = house.tournament(ayse, players)
    house.sit(dina)
    house.wait(290)
    house.restart()
    house.now += 3600  # The machine slept.
    house.wait(290)
    assert len(cup.pending) == len(house.lobby.calls) == 2 and dina.me["calls"][0]["sat"]
    house.wait(10)
    cup = house.club.tournaments[cup.id]
    assert cup.finished and house.club.standings(cup)[0].player == dina.me["id"]
    assert not house.club.ladder.results and not boris.me["calls"] and not cem.me["entered"]


def test_nobody_forfeits_because_the_relay_has_no_table_for_them(house, monkeypatch):
    def full(*table):
        raise Refused("too-many-rooms", "the relay is full")

    ayse, boris, cem = players = house.join("Ayşe", "Boris", "Cem")
    cup = house.tournament(ayse, players)
    with monkeypatch.context() as patch:
        patch.setattr(house, "add_table", full)
        house.sit(boris, cem)
        house.wait(300)
    assert len(cup.pending) == 1 and not house.club.tables
    house.sit(boris, cem)
    assert house.club.tables


def test_a_correction_mends_the_bracket_and_the_ladder_in_plain_view(house):
    ayse, boris, cem, dina = players = house.join("Ayşe", "Boris", "Cem", "Dina")
    cup = house.tournament(ayse, players)
    house.sit(*players)
    house.win(ayse)
    house.win(boris)
    assert boris.me["calls"][0]["opponent"]["name"] == "Ayşe"
    house.do(ayse, "score", tournament=cup.id, round=1, winner=4, loser=1)
    assert boris.me["calls"][0]["opponent"]["name"] == "Dina" and not ayse.me["calls"]
    assert {name: rating for name, rating, *_ in ladder(house, cem)} == {
        "Dina": 1510,
        "Boris": 1510,
        "Ayşe": 1490,
        "Cem": 1490,
    }
    house.sit(boris, dina)
    house.do(ayse, "enter", tournament=cup.id, member=2, on=False)
    house.win(boris)
    seen = house.see(cem, f"tournament/{cup.id}")
    assert seen["tournament"]["notes"] == [("corrected", 1, (4, 1)), ("withdrew", 1, (2,))]
    assert (seen["tournament"]["stage"], seen["standings"]["rows"][0][1], len(house.club.ladder.results)) == (
        "finished",
        4,
        2,
    )


@pytest.mark.parametrize("format", FORMATS)
def test_round_real_boards_the_organiser_adds_names_and_enters_results(house, format):
    ayse, boris = house.join("Ayşe", "Boris")
    cup = house.tournament(ayse, ["boris", "Cem", "Dina", "Emre", "Fatma"], format, boards=True)
    assert cup.players == [2, 3, 4, 5, 6] and not boris.me["calls"]
    while pending := cup.pending:
        players = {"winner": max(pending[0].players), "loser": min(pending[0].players)}
        assert house.do(ayse, "score", tournament=cup.id, round=pending[0].round, **players) is None
    assert house.do(ayse, "score", tournament=cup.id, round=len(cup.rounds), **players) == "same-result"
    house.restart()
    assert house.club.tournaments[cup.id] == cup and cup.finished and house.club.standings(cup)[0].player == 6


def test_the_lounge_pairs_those_who_want_the_same_game_with_a_clock_unless_one_has_blocked_the_other():
    house = Clubhouse(LOUNGE_ADDRESS)
    ayse, boris, cem, dina = house.join("", "", "", "")
    house.do(boris, "block", member=1, on=True)
    for client, length in ((ayse, 3), (boris, 3), (cem, 5)):
        client.offer(Terms(length))
    house.settle()
    assert not house.club.tables and not ayse.me["organiser"]
    assert house.do(ayse, "chat", text="Anybody?") == "not-in-lounge"
    assert house.do(dina, "offer", terms={"length": 0}) == "needs-length"
    dina.offer(Terms(5))
    house.settle()
    (table,) = house.club.tables.values()
    assert sorted(table.players) == [3, 4] and table.terms.clock == "normal"


def test_a_tick_updates_only_so_many_idle_members_and_only_with_what_changed(house):
    clients = house.join(*[""] * 3 * UPDATED_A_TICK)
    for client in clients:
        client.look("play")
    house.settle()
    house.lobby.receive(house.clients[clients[0]], {"type": "chat", "text": "Hello"}, house.now)
    sent = [texts for _, texts in updates(house.lobby, house.now + 1)]
    assert UPDATED_A_TICK <= len(sent) <= UPDATED_A_TICK + 1
    assert all('"parts":{"chat":' in text and '"me"' not in text for (text,) in sent)


def test_what_a_member_said_on_a_broken_line_keeps_the_socket_trying():
    house = Clubhouse()
    [member] = house.join("Ayşe")
    house.disconnect(member)
    member.send({"type": "chat", "text": "Back soon"})
    assert member.is_busy
    house.connect(member)
    assert not member.is_busy
