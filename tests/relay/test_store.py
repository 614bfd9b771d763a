"""What the relay keeps, for how long, and what it does when it cannot keep it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from game.formats.saved.storage import Storage
from game.online.credentials import Credentials
from game.online.protocol import club_of
from game.online.seats import Seats
from game.table import Phase
from relay.clubs import Clubs
from relay.peer import Peer
from relay.store import Store, back_up
from tests.relay.wired import Player, Wired, play_until, settle, until_due
from tests.ui.friend.tabs import Tab
from tests.ui.session.tables import MemoryShelf

FIXTURES = Path(__file__).parents[1] / "fixtures"


def rows(relay):
    tables = ("rooms", "entries", "chat")
    return sum(relay.store.db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables)


def test_a_match_and_its_chat_are_gone_from_the_disk_24_hours_after_the_last_move(relay):
    host, guest = players = relay.table()
    host.client.talk.say("a private word")
    relay.wait(hours=23)
    until_due(players, Phase.ROLL)
    relay.wait(hours=23.9)
    assert guest.connect().client.live
    relay.wait(hours=0.2)
    host.read()
    assert (host.client.trouble, guest.connect().client.trouble) == ("no-room", "no-room")
    assert (rows(relay), relay.hub.rooms) == (0, {})
    assert not any(b"a private word" in file.read_bytes() for file in relay.path.parent.iterdir())


def test_chat_visits_names_and_new_terms_do_not_put_off_the_forgetting(relay):
    host, guest = relay.table()
    relay.wait(hours=23)
    host.client.talk.say("still there?")
    host.client.talk.set_name("Anna")
    host.client.propose(host.state.terms._replace(length=7))
    settle(host, guest.connect())
    assert guest.client.log.terms.length == 7
    relay.wait(hours=1)
    assert rows(relay) == 0


def test_a_link_that_nobody_used_is_forgotten_and_its_sender_does_not_bring_it_back(relay):
    host = relay.host()
    relay.kill()
    relay.wait(hours=24)
    assert host.connect().client.trouble == "no-room"
    assert rows(relay) == 0


def test_an_idle_room_is_gone_even_before_the_sweeper_comes(relay):
    host, guest = relay.table()
    relay.now += 24 * 3600
    assert relay.visitor(host).client.trouble == "no-room"
    guest.read()
    assert guest.client.trouble == "no-room"


def test_on_a_full_disk_a_move_is_refused_and_goes_through_once_there_is_room(relay):
    players = relay.table()
    relay.store.db.execute("PRAGMA max_page_count = 1")  # SQLite then fails just as on a full disk.
    play_until(players, lambda: any(player.client.trouble for player in players))
    [refused] = [player for player in players if player.client.trouble == "storage"]
    length = refused.client.log.length
    assert relay.hub.rooms[refused.stored.room].log == players[0].client.log == players[1].client.log
    assert len(relay.store.entries(refused.stored.room, 0)) == length
    relay.store.db.execute("PRAGMA max_page_count = 100000")
    refused.client.try_again()
    settle(*players)
    assert refused.client.trouble is None
    assert players[0].client.log == players[1].client.log
    assert refused.client.log.length > length


def test_chat_that_could_not_be_stored_is_sent_again_and_the_warning_goes(relay):
    host, guest = relay.table()
    relay.store.db.execute("PRAGMA query_only = ON")
    host.client.talk.say("hello")
    settle(host, guest)
    assert (host.client.trouble, host.client.talk.waiting, guest.client.talk.chat) == ("storage", ["hello"], [])
    relay.store.db.execute("PRAGMA query_only = OFF")
    host.client.try_again()
    settle(host, guest)
    assert (host.client.trouble, guest.client.talk.heard) == (None, 1)


def test_only_the_latest_chat_is_kept(relay):
    host = relay.host()
    for number in range(105):
        host.socket.ask({"type": "chat", "text": str(number)})
    assert [line["text"] for line in relay.store.chat(host.stored.room)] == [str(n) for n in range(5, 105)]


@pytest.mark.parametrize(
    ("script", "cause"),
    [("PRAGMA user_version = 99", "version 99"), ("CREATE TABLE recipes (name)", "another program")],
)
def test_a_database_that_is_not_ours_to_read_is_left_untouched(tmp_path, script, cause):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as other:
        other.executescript(script)
    before = path.read_bytes()
    with pytest.raises(sqlite3.DatabaseError, match=cause):
        Store(path)
    assert path.read_bytes() == before


def test_two_relays_cannot_share_a_file(relay):
    relay.kill()
    with pytest.raises(sqlite3.OperationalError, match="locked"):
        Store(relay.path)


def test_a_backup_of_a_running_relay_restores_its_matches(relay, tmp_path):
    players = relay.table()
    play_until(players, lambda: players[0].client.log.rolls == 4)
    back_up(relay.path, tmp_path / "copy.db")
    with pytest.raises(FileExistsError):
        back_up(relay.path, tmp_path / "copy.db")
    relay.path = tmp_path / "copy.db"
    relay.kill()
    settle(*(player.connect() for player in players))
    play_until(players, lambda: players[0].client.log.rolls == 8)


def test_sqlites_own_backup_is_let_in_and_a_plain_copy_has_what_the_last_sweep_saw(relay, tmp_path):
    relay.table()
    with closing(sqlite3.connect(relay.path, timeout=0)) as db, closing(sqlite3.connect(":memory:")) as copy:
        db.backup(copy)
        assert copy.execute("SELECT count(*) FROM entries").fetchone() == (4,)
    relay.wait(hours=0)
    (tmp_path / "copy.db").write_bytes(relay.path.read_bytes())
    with closing(Store(tmp_path / "copy.db")) as copy:
        assert copy.count_rooms() == 1


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET entry = '{\"n\":3,' WHERE n = 3 AND room = ?",
        "UPDATE entries SET entry = '[]' WHERE n = 3 AND room = ?",
        "UPDATE entries SET entry = CAST(x'ff' AS TEXT) WHERE n = 3 AND room = ?",
        "UPDATE entries SET clock = '[1]' WHERE room = ?",
        "DELETE FROM entries WHERE n = 2 AND room = ?",
        "DELETE FROM entries WHERE room = ?",
        "UPDATE rooms SET seats = 'x' WHERE id = ?",
    ],
)
def test_a_damaged_room_is_reported_as_that_harms_no_other_and_is_forgotten_in_its_time(relay, damage):
    (unlucky, _), players = relay.table(), relay.table()
    with relay.store.db:
        relay.store.db.execute(damage, (unlucky.stored.room,))
    relay.kill()
    assert (unlucky.connect().client.trouble, unlucky.client.stopped) == ("damaged", True)
    settle(*(player.connect() for player in players))
    play_until(players, lambda: players[0].client.log.rolls == 3)
    assert (relay.hub.damaged, relay.hub.file_damage) == ({unlucky.stored.room}, None)
    relay.wait(hours=25)
    assert (rows(relay), relay.hub.damaged) == (0, set())


def test_a_long_log_is_read_back_in_short_steps_and_once_however_many_ask(relay):
    players = relay.table()
    play_until(players, lambda: players[0].client.log.length > 60)
    relay.kill()
    room = players[0].stored.room
    first, second = (relay.hub.load(Peer(room, "10.0.0.1")) for _ in range(2))
    next(second)
    assert len(list(first)) == 3
    loaded = relay.hub.rooms[room]
    assert (list(second), relay.hub.rooms[room], loaded.log) == ([], loaded, players[0].client.log)


def test_a_match_in_a_version_1_database_goes_on_from_version_1_seats(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((FIXTURES / "relay-1.sql").read_text("utf-8"))
    relay = Wired(tmp_path / "old.db")
    browsers = json.loads((FIXTURES / "stored-friend-seats-1.json").read_text())
    seats = [Seats(Storage(MemoryShelf(stored)), lambda: relay.now) for stored in browsers]
    assert [(each.name, each.listed()[0].friend) for each in seats] == [("Ayşe", "Борис"), ("Борис", "Ayşe")]
    players = [Player(relay, each.listed()[0].credentials).connect() for each in seats]
    assert any(player.stored.pending for player in players)
    settle(*players)
    assert players[1].client.talk.names == ["Ayşe", "Борис"]
    assert [line["text"] for line in players[1].client.talk.chat] == ["Good luck!"]
    play_until(players, lambda: players[0].state.phase == Phase.MATCH_OVER)
    assert players[0].client.log == players[1].client.log
    relay.store.close()


def test_a_match_and_a_clubs_table_in_a_version_3_database_go_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((FIXTURES / "relay-3.sql").read_text("utf-8"))
    relay, browsers = Wired(tmp_path / "old.db"), json.loads((FIXTURES / "relay-3-browsers.json").read_text("utf-8"))
    relay.now, clubs = browsers["now"], Clubs(relay.hub)
    friends = [Tab(relay, "c" * 24, shelf=MemoryShelf(stored)) for stored in browsers["friends"]]
    members = [Player(relay, Credentials.from_json(seat)).connect() for seat in browsers["club"]["seats"]]
    for players in (friends, members):
        settle(*players)
        assert players[0].client.clock and sorted(players[0].client.talk.names) == ["Ayşe", "Борис"]
        play_until(players, lambda players=players: players[0].state.phase == Phase.MATCH_OVER)
    assert [line["text"] for line in friends[1].client.talk.chat] == ["Good luck!", "Thanks"]
    assert friends[1].client.talk.locked and clubs.find(club_of(browsers["club"]["address"])).club.length == 7
    relay.store.close()


def test_an_entry_of_a_later_version_has_the_relay_and_the_page_ask_for_an_update(relay):
    host, guest = relay.table()
    later = {"type": "beaver", "seat": 0, "n": 5}
    guest.client.receive(json.dumps({"type": "log", "entries": [later]}))
    with relay.store.db as db:
        db.execute("INSERT INTO entries VALUES (?, 5, ?, NULL)", (host.stored.room, json.dumps(later)))
    relay.kill()
    assert (guest.client.trouble, host.connect().client.trouble, relay.hub.damaged) == ("version", "version", set())
