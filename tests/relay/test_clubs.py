"""Clubs on a real relay: their tables, their limits, a killed process, and several relays behind nginx."""

import asyncio
import csv
import io
import json
import random
import sqlite3
import time
from collections import Counter
from contextlib import closing
from types import SimpleNamespace
from typing import get_args

import pytest
from websockets.asyncio.client import connect

from game.formats.shapes import types_of
from game.online.club.memberships import new_address
from game.online.club.messages import Message
from game.online.club.protocol import LOUNGE_ADDRESS
from game.online.protocol import club_of
from game.rules import ClockSpeed, Terms
from relay import club_admin
from relay.hub import Hub
from relay.limits import Limits, Rate
from relay.server import Server
from tests.relay.club_bots import Bot, Line, first_answer, until
from tests.relay.running import RunningRelay
from tests.relay.test_process import NGINX, nginx

DAY = 24 * 60 * 60
MESSAGES = {kind: sorted(each.__required_keys__ - {"type"}) for each in get_args(Message) for kind in types_of(each)}
RESIGN = {"type": "resign", "what": "match"}


@pytest.fixture
async def bots():
    made = []

    async def join(root, address, *names, founds=False, **options):
        new = [Bot(root, address, name, founds, **options) for name in names]
        made.extend(new)
        await until(
            lambda: all(
                bot.club.me or bot.club.trouble or any(each.refusal for each in bot.club.outcomes) for bot in new
            )
        )
        return new

    yield join
    for bot in made:
        bot.stop()


@pytest.fixture
async def serve(store, aiohttp_server, bots):
    """A relay in this process, whose time the test sets, with a club of two."""

    async def serve(**limits):
        it = SimpleNamespace(now=1e9, address=new_address(), db=store.db)
        it.hub = Hub(store, Limits(**limits), lambda: it.now)
        it.server = Server(it.hub)
        it.root = f"ws://127.0.0.1:{(await aiohttp_server(it.server.app())).port}"
        (it.ayse,) = await bots(it.root, it.address, "Ayşe", founds=True)
        (it.boris,) = await bots(it.root, it.address, "Boris")
        return it

    return serve


async def seat(one, other, terms):
    one.club.offer(terms, other.club.me["id"])
    await one.line.flush()
    other.club.accept((await until(lambda: other.club.me["challenges"]))[0]["id"])
    await other.line.flush()
    await until(lambda: all(bot.tables and bot.tables[-1].client.log.rolls for bot in (one, other)))
    return one.tables[-1], other.tables[-1]


def count(db, table):
    return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


@pytest.mark.parametrize("failing", ["entries", "club_entries"])
async def test_a_result_is_stored_with_the_last_entry_of_its_match_or_not_at_all(serve, failing):
    it = await serve()
    table, _ = await seat(it.ayse, it.boris, Terms(3))
    assert sorted(table.client.talk.names) == ["Ayşe", "Boris"]
    before = count(it.db, "entries"), count(it.db, "club_entries")
    it.db.execute(f"CREATE TRIGGER full BEFORE INSERT ON {failing} BEGIN SELECT raise(FAIL, 'full'); END")
    table.client.decide(RESIGN)
    await table.flush()
    await until(lambda: table.client.trouble == "storage")
    assert (count(it.db, "entries"), count(it.db, "club_entries")) == before
    it.db.execute("DROP TRIGGER full")
    table.client.try_again()
    await table.flush()
    (result,) = await until(lambda: it.boris.club.me["last"])
    assert result["won"] and result["change"] > 0 and count(it.db, "club_entries") == before[1] + 1


async def test_one_who_sits_down_and_never_arrives_at_the_table_loses_on_time(serve):
    it = await serve()
    it.boris.club.take_seats = list
    it.ayse.club.offer(Terms(1, clock=ClockSpeed.FAST), 2)
    await it.ayse.line.flush()
    it.boris.club.accept((await until(lambda: it.boris.club.me["challenges"]))[0]["id"])
    await it.boris.line.flush()
    await until(lambda: it.ayse.tables and it.ayse.tables[0].client.log.length == 3)
    for _ in range(60):
        it.now += 1
        list(it.hub.tick())
    assert (await until(lambda: it.ayse.club.me["last"]))[0]["won"]


async def test_an_abandoned_table_counts_for_nobody_and_an_idle_club_is_forgotten(serve):
    it = await serve()
    await seat(it.ayse, it.boris, Terms(1))
    it.now += 2 * DAY
    await it.server.sweep()
    await until(lambda: not it.ayse.club.me["tables"])
    assert not it.ayse.club.me["last"]
    it.ayse.stop(), it.boris.stop()
    await until(lambda: not it.hub.sockets)
    for days, clubs in ((179, 1), (1, 0)):
        it.now += days * DAY
        await it.server.sweep()
        assert count(it.db, "clubs") == clubs
    assert count(it.db, "club_entries") == 0


async def test_only_an_organiser_exports_or_deletes_and_deleting_leaves_nothing(serve):
    it = await serve()
    await seat(it.ayse, it.boris, Terms(1))
    assert await it.boris.refusal("export") == await it.boris.refusal("delete") == "organisers-only"
    await it.ayse.send("delete")
    await until(lambda: (it.boris.club.trouble, it.boris.tables[0].client.trouble) == ("no-club", "no-room"))
    await until(lambda: not any(count(it.db, table) for table in club_admin.ROWS))
    assert not it.boris.club.membership.title, "it leaves the list"


@pytest.mark.parametrize(("entry", "code"), [('{"type":"picnic","at":1}', "version"), ('{"type":"name"}', "damaged")])
async def test_a_log_of_a_later_release_asks_for_an_update_and_only_a_damaged_one_is_reported(serve, bots, entry, code):
    it, address = await serve(), new_address()
    it.db.execute("INSERT INTO club_entries VALUES (?, 1, ?)", (club_of(address), entry))
    (cem,) = await bots(it.root, address, "Cem")
    health = json.loads((await it.server._health(None)).text)
    assert (cem.club.trouble, health.get("damaged_clubs")) == (code, 1 if code == "damaged" else None)


async def test_a_password_is_stored_hashed_and_a_removed_member_is_shut_out(serve, bots):
    it = await serve()
    await it.ayse.send("password", password="düşeş")
    await it.ayse.send("remove", member=2)
    await until(lambda: it.boris.club.trouble == "removed" and it.ayse.club.parts["club"]["locked"])
    (cem,) = await bots(it.root, it.address, "Cem")
    assert cem.club.outcomes[0].refusal == "wrong-password"
    await cem.send("join", name="Cem", password="düşeş")
    await until(lambda: cem.club.me)
    assert json.dumps("düşeş") not in "".join(entry for (entry,) in it.db.execute("SELECT entry FROM club_entries"))


async def test_the_relays_limits_on_clubs_refuse_clearly(serve, bots):
    it = await serve(clubs_per_address=1, lounge=False, club_chat=Rate(1, 1), club_joins=Rate(1, 1))
    (founder,) = await bots(it.root, new_address(), "Cem", founds=True)
    (stranger,) = await bots(it.root, LOUNGE_ADDRESS, "Cem")
    (latecomer,) = await bots(it.root, it.address, "Cem")
    assert (founder.club.trouble, stranger.club.trouble) == ("too-many-clubs", "no-club")
    await it.boris.send("chat", text="One")
    assert await it.boris.refusal("chat", text="Two") == latecomer.club.outcomes[0].refusal == "slow-down"
    hello = {"type": "hello", "version": 2, "token": "0" * 64, "open": {"terms": {"length": 1}, "commit": "0" * 64}}
    assert (await first_answer(f"{it.root}/ws/{new_address(club_of(it.address))}", hello))["code"] == "no-room"


async def test_no_message_with_odd_values_breaks_a_club(serve):
    any_rate = Rate(10**6, 1)
    it = await serve(messages=any_rate, club_changes=any_rate, club_organising=any_rate, club_chat=any_rate)
    chance, texts = random.Random(1), ["", " ", "\0", "\ud800", "Boris", "Cem", "Dina", "<b>"]
    values = {"on": [True, True, False], "boards": [True, False], "format": ["swiss", "knockout", "round-robin"]}
    values |= {"terms": [{"length": 1}, {"length": 0}, {"length": []}], "address": [it.address, LOUNGE_ADDRESS]}
    values |= dict.fromkeys(("name", "team", "title", "text", "room", "head"), texts)
    values |= {"round": [0, 1, 1, 1, 2], "players": [[1, 4], [2, 3], [0, 0], [-1, 9], [1]]}
    values |= {"at": ["play", "ladder/x", "member/0", "member/2", "members", "tournaments", "nothing/1/2"]}
    kinds = [
        kind
        for kind in MESSAGES
        if kind not in ("hello", "delete", "leave", "remove", "organiser", "password", "cancel")
    ]
    await it.ayse.send("tournament", title="", format="swiss", terms={"length": 1}, wait=5, boards=True)
    for name in ("Ayşe", "Boris", "Cem", "Dina"):
        await it.ayse.send("add", tournament=4, name=name)
    await it.ayse.refusal("start", tournament=4)
    for _ in range(1500):
        (lobby,) = it.server._clubs.lobbies.values()
        cups = values["tournament"] = [0, *lobby.club.tournaments]
        values["winner"] = values["loser"] = [0, *lobby.club.roster.everybody][:6]
        kind, bot = chance.choice(kinds + ["add"] * 4 + ["score"] * 20), chance.choice([it.ayse] * 4 + [it.boris])
        fields = {name: chance.choice(values.get(name, range(5))) for name in MESSAGES[kind]}
        page = f"{chance.choice(['tournament', 'season'])}/{chance.choice(cups)}/{chance.randrange(3)}"
        for message in ({"type": kind, **fields}, {"type": "look", "at": page}):
            await bot.line.socket.send(json.dumps(message))
        await asyncio.sleep(0)
        list(it.server._clubs.tick())
    assert (await it.boris.see("members"))["members"]["list"] and (await it.ayse.see("members"))
    assert len(it.server._connections) == 2 and lobby.club.ladder.results


async def start_tournament(organiser, players, format):
    await organiser.send("tournament", title="Cup", format=format, terms={"length": 1}, wait=60, boards=False)
    await organiser.see("tournaments")
    cup = (await until(lambda: organiser.club.parts["tournaments"]["list"]))[0]["id"]
    for bot in players:
        await bot.send("enter", tournament=cup, member=bot.club.me["id"], on=True)
    await until(lambda: all(bot.club.me["entered"] for bot in players))
    await organiser.see(f"tournament/{cup}")
    await organiser.send("start", tournament=cup)


@pytest.mark.parametrize("rounds", [3, pytest.param(6, marks=pytest.mark.heavy)])
async def test_bots_finish_a_swiss_while_the_relay_is_killed_and_each_result_counts_once(tmp_path, bots, rounds):
    total = rounds * 2 ** (rounds - 1)

    def one_resigns(bot, client):
        if client.log.rolls and client.log.state.turn == client.seat:
            client.decide(RESIGN)

    def ended():
        logs = {line.client.credentials.room: line.client for bot in players for line in bot.tables if line.task.done()}
        return [
            (each.talk.names[won], each.talk.names[1 - won])
            for each in logs.values()
            for won in [each.log.state.winner]
        ]

    with RunningRelay(tmp_path) as relay:
        root, address, chance = f"ws://127.0.0.1:{relay.port}", new_address(), random.Random(5)
        (organiser,) = await bots(root, address, "Organiser", founds=True)
        players = await bots(root, address, *(f"Bot {number}" for number in range(2**rounds)), at_table=one_resigns)
        await start_tournament(organiser, players, "swiss")
        for matches in sorted(chance.sample(range(1, total - 7), rounds // 2)):
            await until(lambda matches=matches: len(ended()) >= matches)
            relay.kill()
            await asyncio.to_thread(relay.start)
        await until(lambda: organiser.club.parts["tournament"]["stage"] == "finished" and len(ended()) == total)
        await organiser.send("export")
        _, *rows = csv.reader(io.StringIO((await until(lambda: organiser.club.files))[0]["csv"]))
    assert sorted((row[1], row[2]) for row in rows) == sorted(ended())
    assert len(set(map(frozenset, ended()))) == total
    names, wins = organiser.club.parts["entrants"]["names"], Counter(winner for winner, _ in ended())
    for _, player, won, lost, *_ in organiser.club.parts["standings"]["rows"]:
        assert (won, won + lost) == (wins[names[str(player)]], rounds)


@pytest.mark.heavy
@pytest.mark.skipif(not NGINX, reason="needs nginx: sudo apt install nginx")
async def test_behind_nginx_clubs_are_moved_to_and_shared_by_relays_and_a_full_hall_fits(tmp_path, bots, capsys):
    options = ("--trust-proxy", "127.0.0.1", "--max-clubs-per-address", "20", "--max-rooms-per-address", "20")
    with RunningRelay(tmp_path, *options, name="one") as one, RunningRelay(tmp_path, *options, name="two") as two:
        direct, addresses = f"ws://127.0.0.1:{one.port}", [new_address() for _ in range(20)]
        pairs = await asyncio.gather(*(bots(direct, address, "Ayşe", "Boris", founds=True) for address in addresses))
        await asyncio.gather(*(seat(*pair, Terms(1)) for pair in pairs))
        for pair in pairs:
            pair[0].stop(), pair[1].stop()
        hello, invitations = {"type": "hello", "version": 2, "token": "0" * 64}, [f"{n:024x}" for n in range(20)]
        for room in invitations:
            await first_answer(f"{direct}/ws/{room}", hello | {"open": {"terms": {"length": 1}, "commit": "0" * 64}})
        move = ["move", *(f"127.0.0.1:{relay.port}={relay.database}" for relay in (one, two))]
        with pytest.raises(SystemExit, match="must be stopped"):
            club_admin.main(move)
        one.kill(), two.kill()
        club_admin.main(move), club_admin.main(move)
        assert capsys.readouterr().out.endswith("Clubs and friend tables moved: 0.\n")
        for relay in (one, two):
            with closing(sqlite3.connect(relay.database)) as db:
                assert 0 < count(db, "clubs") < 20
            relay.start()

        with nginx(tmp_path, [one, two]) as port:
            root, organisers = (
                f"ws://127.0.0.1:{port}",
                [max(pair, key=lambda bot: bot.club.me["organiser"]) for pair in pairs],
            )
            assert {(await first_answer(f"{root}/ws/{room}", hello))["type"] for room in invitations} == {"seats"}
            for bot in organisers:
                table = bot.tables[0].client
                table.decide(RESIGN)
                bot.line = Line(f"{root}/ws/club/{bot.club.membership.address}", bot.club)
                bot.tables.append(Line(f"{root}/ws/{table.credentials.room}", table))
            await until(lambda: all(bot.club.me["last"] for bot in organisers))

            hall = await bots(root, addresses[0], *[""] * 128)
            await start_tournament(organisers[0], hall, "knockout")
            await until(lambda: all(bot.tables and bot.tables[0].client.log.rolls for bot in hall))


def test_a_slow_table_that_moves_to_a_new_relay_loses_none_of_its_time(relay, tmp_path):
    relay.now = time.time() - 10 * DAY
    relay.kill()
    room = relay.table(Terms(1, clock=ClockSpeed.THREE_DAYS))[0].stored.room
    relay.stay_up(hours=48)
    relay.store.close()
    club_admin.main(["move", f"127.0.0.1:1={tmp_path / 'new.db'}", "--retired", str(relay.path)])
    relay.path, relay.now = tmp_path / "new.db", time.time()
    relay.start()
    relay.stay_up(hours=23.9)
    assert relay.hub.find(room).log.playing
    relay.stay_up(hours=0.2)
    assert relay.hub.find(room).log.state.cut_short == "time"


async def test_a_mute_reaches_the_clubs_tables_and_challenges_have_a_limit(serve):
    it = await serve()
    _, table = await seat(it.ayse, it.boris, Terms(1))
    assert await it.ayse.refusal("mute", member=2, on=True) is None
    hello = {"type": "hello", "version": 2, "token": table.client.credentials.token}
    table.task.cancel()
    async with connect(f"{it.root}/ws/{table.client.credentials.room}", proxy=None) as socket:
        for message in (hello, {"type": "chat", "text": "Boo"}):
            await socket.send(json.dumps(message))
        while (answer := json.loads(await socket.recv()))["type"] not in ("error", "chat"):
            pass
    assert answer["code"] == "muted"
    answers = [await it.ayse.refusal("offer", terms={"length": 1}, member=2) for _ in range(10)]
    assert answers == [None] * 9 + ["slow-down"]


async def test_a_member_who_does_not_answer_a_call_gets_a_push(serve, bots):
    it, sent = await serve(), []
    it.hub.pusher = SimpleNamespace(
        key="k", accepts=lambda endpoint: "good" in endpoint, send=lambda *push, **how: sent.append(push)
    )
    await bots(it.root, it.address, "Cem")
    device = {
        "endpoint": "https://good.example/1",
        "keys": {"p256dh": "a" * 20, "auth": "b" * 20},
        "joined": "j",
        "waiting": "w",
    }
    assert await it.boris.refusal("push", to=device | {"endpoint": "https://bad.example"}) == "no-push"
    assert await it.boris.refusal("push", to=device) is None
    it.boris.stop()
    await it.ayse.send("tournament", title="", format="knockout", terms={"length": 1}, wait=5, boards=False)
    for name in ("Ayşe", "Boris", "Cem"):
        await it.ayse.send("add", tournament=6, name=name)
    assert await it.ayse.refusal("start", tournament=6) is None
    for _ in range(20):
        it.now += 1
        list(it.server._clubs.tick())
    assert sent == [
        (device, {"room": club_of(it.address), "address": f"club={it.address}", "name": "Club", "body": "w"})
    ]


async def test_the_operator_works_on_a_running_relay_with_the_key_beside_its_database_or_on_a_stopped_one(
    tmp_path, bots
):
    with RunningRelay(tmp_path) as relay:
        root, address, key_file = f"ws://127.0.0.1:{relay.port}", new_address(), tmp_path / "relay.db.operator"

        async def order(command, *words):
            await asyncio.to_thread(club_admin.main, [command, str(relay.database), *words])

        (rude,), (polite,) = await bots(root, LOUNGE_ADDRESS, "Rudé"), await bots(root, LOUNGE_ADDRESS, "Polite")
        await rude.refusal("team", team="Louts"), await polite.refusal("team", team="louts")
        table, _ = await seat(rude, polite, Terms(1))
        table.client.decide(RESIGN)
        await table.flush()
        await until(lambda: polite.club.me["last"])
        await order("rename-team", "LOUTS", "Lambs")
        await order("rename", "polite", "Kind")
        await until(lambda: (polite.club.me["name"], polite.club.me["team"]) == ("Kind", "Lambs"))
        await order("remove-team", "Lambs")
        await order("remove", "rudé")
        await order("clear", "Rudé")
        await until(
            lambda: rude.club.trouble == "removed" and polite.club.me["last"][0]["opponent"]["name"] == "Player 1"
        )
        with closing(sqlite3.connect(relay.database)) as db:
            assert not [word for word in ("Rud", "outs", "Lambs") if word in "".join(db.iterdump())]

        port, _ = json.loads(key_file.read_text())
        answers, requests = await asyncio.open_connection("127.0.0.1", port)
        requests.write(b'["wrong", ["remove", "lounge", "Kind", ""]]\n')
        assert b"not this relay's key" in await answers.readline() and key_file.stat().st_mode & 0o077 == 0
        requests.close()

        await bots(root, address, "Ayşe", founds=True)
        (boris,) = await bots(root, address, "Boris")
        relay.kill()
        await order("appoint", "Boris", "--club", f"https://example.org/#club={address}")
        await asyncio.to_thread(relay.start)
        await until(lambda: boris.club.me["organiser"] and polite.club.live)
        assert (polite.club.me["name"], polite.club.me["team"]) == ("Kind", "")
        with pytest.raises(SystemExit, match="nobody there is called Cem"):
            club_admin.main(["remove", str(relay.database), "Cem"])
