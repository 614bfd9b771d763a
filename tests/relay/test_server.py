"""The shell round the hub, on real sockets: sizes, rates, deadlines and slow readers."""

import asyncio
import shutil
import socket
import struct
from contextlib import closing

import pytest
from aiohttp import WSCloseCode, WSMsgType

from game.online.client import Client
from game.online.credentials import Credentials
from game.online.protocol import MAX_CHAT
from game.rules import Terms
from game.rules.terms import ClockSpeed
from relay.hub import Hub
from relay.limits import Limits, Rate
from relay.server import Server
from relay.store import Store

ANY_RATE = Rate(10**6, 1)


class Served:
    async def sit(self, client=None):
        client = client or Client(Credentials.new(), lambda credentials: None, Terms(1))
        line = await self.http.ws_connect(f"/ws/{client.credentials.room}")
        await line.send_str(client.hello())
        await exchange(line, client, lambda: client.live)
        return line, client


async def exchange(line, client, done):
    while not done():
        for text in client.outgoing():
            await line.send_str(text)
        client.receive(await line.receive_str(timeout=60))


async def rest_of(line):
    async with asyncio.timeout(60):
        return [message.json() async for message in line if message.type is WSMsgType.TEXT]


async def answers_a_ping(line):
    await line.send_json({"type": "ping"})
    return await line.receive_json(timeout=60) == {"type": "pong"}


@pytest.fixture
async def serve(store, aiohttp_client):
    async def serve(home_site=None, **limits):
        served = Served()
        served.now = 0
        served.server = Server(Hub(store, Limits(**limits), lambda: served.now), home_site=home_site)
        served.http = await aiohttp_client(served.server.app())
        return served

    return serve


async def test_a_socket_that_says_nothing_is_closed(serve):
    relay = await serve(hello_seconds=0.05)
    assert await rest_of(await relay.http.ws_connect(f"/ws/{'a' * 24}")) == []


async def test_a_binary_or_long_message_is_refused_and_a_huge_one_ends_the_socket(serve):
    line, _ = await (await serve()).sit()
    await line.send_bytes(b"{}")
    await line.send_str("x" * 5000)
    assert [(await line.receive_json())["code"] for _ in range(2)] == ["malformed"] * 2
    await line.send_str("x" * 20_000)
    assert (await line.receive()).data == WSCloseCode.MESSAGE_TOO_BIG


@pytest.mark.parametrize("flood", [lambda line: line.send_json({"type": "ping"}), lambda line: line.ping()])
async def test_a_flood_ends_its_own_socket_and_no_other(serve, flood):
    relay = await serve()
    (flooder, _), (bystander, _) = await relay.sit(), await relay.sit()
    for _ in range(100):
        await flood(flooder)
    answers = await rest_of(flooder)
    assert answers[-1]["code"] == "too-fast" and len(answers) <= Limits().messages.burst
    assert await answers_a_ping(bystander)


async def test_a_client_that_stops_reading_is_cut_off_and_holds_up_nobody(serve, caplog):
    relay = await serve(messages=ANY_RATE, unsent_messages=16)
    line, host = await relay.sit()
    stalled, guest = await relay.sit(Client(Credentials.new(host.credentials.room), lambda credentials: None))
    guest.join()
    await exchange(stalled, guest, lambda: guest.seat == 1)
    await exchange(line, host, lambda: host.talk.online[1])
    stalled.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    for _ in range(20_000):
        host.talk.say("🎲" * MAX_CHAT)
        await exchange(line, host, lambda: not host.talk.waiting)
        if not host.talk.online[1]:
            break
    assert not host.talk.online[1]
    assert caplog.text.count("127.0.0.1 is cut off: it reads too slowly") == 1
    await relay.sit(guest)
    assert len(guest.talk.chat) == 100


async def test_a_connection_that_is_reset_before_its_answer_leaves_no_traceback(serve, caplog):
    relay = await serve()
    upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: "
    for _ in range(5):
        with socket.create_connection(("127.0.0.1", relay.http.port)) as hasty:
            hasty.sendall(f"GET /ws/{'a' * 24} HTTP/1.1\r\nHost: x\r\n{upgrade}{'A' * 22}==\r\n\r\n".encode())
            hasty.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert await answers_a_ping((await relay.sit())[0])
    assert "Traceback" not in caplog.text


async def test_a_busy_journal_starts_again_and_loses_no_write_made_while_it_is_copied(serve):
    relay = await serve()
    store, lines = relay.server._hub.store, 1100
    journal = store.path.with_name(f"{store.path.name}-wal")

    sizes = []
    for room in "abc":
        for _ in range(lines):
            store.add_chat(room, 0, "Hello", "", keep=1)
        sizes.append(journal.stat().st_size)
        copying = asyncio.ensure_future(relay.server.shorten_journal())
        await asyncio.sleep(0)
        store.add_chat(room, 0, "Meanwhile", "", keep=1)
        await copying
    assert sizes[-1] < 1.5 * sizes[0]
    assert [store.chat(room) for room in "abc"] == [[{"n": lines + 1, "seat": 0, "text": "Meanwhile"}]] * 3
    assert store.find_damage() is None


@pytest.mark.parametrize("found_by", ["a command", "the inspection"])
async def test_a_damaged_page_in_the_file_fails_the_health_check(serve, found_by):
    relay = await serve()
    line, host = await relay.sit()
    store = relay.server._hub.store
    store.empty_journal()
    [(page,)] = store.db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'entries'")
    [(size,)] = store.db.execute("PRAGMA page_size")
    with store.path.open("r+b") as file:
        file.seek(size * (page - 1))
        file.write(b"\xff" * size)
    store.db.execute("PRAGMA shrink_memory")
    if found_by == "a command":
        host.propose(Terms(7))
        await exchange(line, host, lambda: host.trouble)
    else:
        await relay.server.inspect()
    answer = await relay.http.get("/healthz")
    assert (answer.status, (await answer.json())["ok"]) == (503, False)


async def test_the_relay_calls_time_by_itself(serve):
    relay = await serve()
    _line, host = await relay.sit(Client(Credentials.new(), lambda credentials: None, Terms(1, clock=ClockSpeed.FAST)))
    other_line, guest = await relay.sit(Client(Credentials.new(host.credentials.room), lambda credentials: None))
    guest.join()
    await exchange(other_line, guest, lambda: guest.log.cup.shown[1])
    for _ in range(39):
        relay.now += 1
        relay.server._hub._now()
    await exchange(other_line, guest, lambda: not guest.log.playing)
    assert (guest.entries[-1], guest.log.state.winner) == ({"type": "timeout", "seat": 0, "n": 4}, 1)


async def test_a_long_history_arrives_whole_in_pages(serve):
    relay = await serve(messages=ANY_RATE)
    line, host = await relay.sit()
    for turn in range(249):
        terms = Terms(3 + turn % 2 * 2)
        host.propose(terms)
        await exchange(line, host, lambda terms=terms: host.log.terms == terms)
    _, again = await relay.sit(Client(host.credentials, lambda credentials: None))
    assert (again.log, again.log.length) == (host.log, 250)
    assert (await rest_of(line))[-1]["code"] == "replaced"


async def test_a_password_is_checked_over_a_real_socket(serve):
    relay = await serve()
    line, host = await relay.sit()
    host.talk.set_password("şeş beş")
    await exchange(line, host, lambda: host.talk.locked)
    other_line, guest = await relay.sit(Client(Credentials.new(host.credentials.room), lambda credentials: None))
    guest.join("six five")
    await exchange(other_line, guest, lambda: guest.trouble)
    assert guest.trouble == "wrong-password"
    guest.join("şeş beş")
    await exchange(other_line, guest, lambda: guest.seat == 1)


async def test_the_sweeper_closes_the_sockets_of_a_forgotten_room(serve):
    relay = await serve()
    line, _ = await relay.sit()
    relay.now += 24 * 3600
    await relay.server.sweep()
    assert [message["code"] for message in await rest_of(line)] == ["no-room"]


async def test_a_browser_on_the_relays_own_machine_is_told_the_address_for_the_link(serve):
    _, host = await (await serve(home_site="http://192.168.1.5:8000")).sit()
    assert host.site == "http://192.168.1.5:8000"


async def test_a_damaged_club_is_told_so_and_shows_in_the_health_check(serve):
    relay, address = await serve(), "0123456789ab~" + 24 * "0"
    db = relay.server._hub.store.db
    with db:
        db.execute("INSERT INTO club_entries VALUES ('0123456789ab', 1, 'not JSON')")
    line = await relay.http.ws_connect(f"/ws/club/{address}")
    await line.send_json({"type": "hello", "version": 2, "token": 64 * "0"})
    assert [message["code"] for message in await rest_of(line)] == ["damaged"]
    assert (await (await relay.http.get("/healthz")).json())["damaged_clubs"] == 1


async def test_a_power_cut_at_any_moment_leaves_all_that_a_player_was_told(serve, tmp_path):
    """The disk here keeps a file only as it was when it was last synced."""
    relay, disks = await serve(), []
    store = relay.server._hub.store

    def sync():
        disk = tmp_path / f"disk-{len(disks)}.db"
        for suffix in ("", "-wal"):
            shutil.copy(f"{store.path}{suffix}", f"{disk}{suffix}")
        disks.append(disk)

    store.sync = sync
    line, host = await relay.sit()
    for length in (3, 5, 7):
        host.propose(Terms(length))
        await exchange(line, host, lambda length=length: host.log.terms.length == length)
        with closing(Store(disks[-1])) as after_the_cut:
            assert len(after_the_cut.entries(host.credentials.room, 0)) == host.log.length


async def test_what_the_disk_did_not_take_is_not_confirmed(serve):
    relay = await serve()
    line, host = await relay.sit()

    def fail():
        raise OSError("Input/output error")

    relay.server._hub.store.sync = fail
    host.propose(Terms(7))
    await line.send_str(*host.outgoing())
    assert await rest_of(line) == []
    assert (await relay.http.get("/healthz")).status == 503


async def test_a_message_with_an_id_is_answered_under_it(serve):
    line, _host = await (await serve()).sit()
    for name, answer in ((7, "error"), ("Ayşe", "done")):
        await line.send_json({"type": "name", "name": name, "id": "a1"})
        assert (await line.receive_json(timeout=60)).items() >= {"type": answer, "id": "a1"}.items()
