"""The relay as a process: killed, stopped, short of disk, behind nginx, and played on by the example bot."""

import asyncio
import json
import os
import random
import resource
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from websockets.asyncio.client import connect as connect_async
from websockets.exceptions import ConnectionClosedOK, InvalidStatus, WebSocketException
from websockets.sync.client import connect

from game.online.client import Client
from game.online.credentials import Credentials
from game.rules import Terms
from game.rules.terms import ClockSpeed
from game.table import Phase
from relay.store import Store
from tests.relay.running import ROOT, RunningRelay
from tests.relay.wired import next_decision

PATIENCE = 120


def new_host(clock=ClockSpeed.NONE):
    return Client(Credentials.new(), lambda credentials: None, Terms(1, clock=clock))


def greet(line, client):
    line.send(client.hello())
    while not client.live and not client.trouble:
        client.receive(line.recv(PATIENCE))
    return client


def health(url):
    with urlopen(f"{url}healthz") as answer:
        return json.load(answer)


async def play_on(client, relay, rng):
    """Plays to the end of the match, and connects again whenever the line drops."""
    while client.log.state.phase != Phase.MATCH_OVER:
        with suppress(OSError, WebSocketException):
            async with connect_async(relay.socket_url(client.credentials.room)) as line:
                await line.send(client.hello())
                while client.log.state.phase != Phase.MATCH_OVER:
                    client.receive(await line.recv())
                    assert not client.stopped, client.detail
                    if client.live and client.seat is None:
                        client.join()
                    if decision := next_decision(client, rng):
                        client.decide(decision)
                    for text in client.outgoing():
                        await line.send(text)
        await asyncio.sleep(0.1)


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


async def test_no_confirmed_move_is_lost_to_kill_9_and_nobody_loses_on_time_for_it(tmp_path):
    """A client stops for good if the relay comes back without an entry that it had sent."""
    rng, hosts = random.Random(5), [new_host(ClockSpeed.FAST) for _ in range(6)]
    guests = [Client(Credentials.new(host.credentials.room), lambda credentials: None) for host in hosts]
    with RunningRelay(tmp_path) as relay:
        async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
            for host, guest in zip(hosts, guests, strict=True):
                group.create_task(play_on(host, relay, rng))
                await until(lambda host=host: host.live)
                group.create_task(play_on(guest, relay, rng))
            for _ in range(4):
                goal = sum(host.log.length for host in hosts) + rng.randint(10, 40)
                await until(lambda goal=goal: sum(host.log.length for host in hosts) >= goal or not playing(hosts))
                relay.kill()
                await asyncio.to_thread(relay.start)
    assert [host.log for host in hosts] == [guest.log for guest in guests]
    assert all(host.clock for host in hosts)
    assert not any(entry["type"] == "timeout" for host in hosts for entry in host.entries)


def playing(hosts):
    return any(host.log.state.phase != Phase.MATCH_OVER for host in hosts)


def test_sigterm_says_goodbye_to_each_socket_and_leaves_one_whole_file(tmp_path):
    host = new_host()
    with RunningRelay(tmp_path) as relay, connect(relay.socket_url(host.credentials.room)) as line:
        greet(line, host)
        assert health(relay.url) == {"ok": True, "protocol": 3, "rooms": 1, "sockets": 1}
        relay.process.terminate()
        with pytest.raises(ConnectionClosedOK, match="1001"):
            line.recv(PATIENCE)
        relay.process.communicate(timeout=PATIENCE)
    assert relay.process.returncode == 0
    assert [file.name for file in tmp_path.glob("relay.db*") if file.stat().st_size] == ["relay.db"]
    assert [line.split()[3].strip(",") for line in relay.log_file.read_text().splitlines()] == [
        "started",
        "room",
        "stopped",
    ]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_when_the_system_refuses_writes_so_does_the_relay_and_its_health_check_says_so(tmp_path):
    host = new_host()
    with RunningRelay(tmp_path) as relay, connect(relay.socket_url(host.credentials.room)) as line:
        greet(line, host).propose(Terms(7))
        size = (tmp_path / "relay.db-wal").stat().st_size
        usual = resource.prlimit(relay.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(relay.process.pid, resource.RLIMIT_FSIZE, (size, usual[1]))
        [command] = host.outgoing()
        line.send(command)
        assert json.loads(line.recv(PATIENCE))["code"] == "storage"
        with pytest.raises(HTTPError, match="503"):
            health(relay.url)
        resource.prlimit(relay.process.pid, resource.RLIMIT_FSIZE, usual)
        line.send(command)
        host.receive(line.recv(PATIENCE))
        assert (host.log.terms.length, health(relay.url)["ok"]) == (7, True)


def test_a_busy_port_or_an_unusable_database_gets_one_line(tmp_path):
    def complaint(*options):
        command = [sys.executable, "-m", "relay", *map(str, options)]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
        assert done.returncode == 1
        [line] = done.stderr.splitlines()
        return line

    (tmp_path / "notes.txt").write_text("not a database " * 20)
    assert "not a database" in complaint("--port", 0, "--db", tmp_path / "notes.txt")
    unwritable = complaint("--port", 0, "--db", tmp_path / "notes.txt" / "relay.db")
    assert "may be written to" in unwritable and "Each relay" not in unwritable
    with closing(Store(tmp_path / "taken.db")):
        assert "Each relay needs a file of its own" in complaint("--port", 0, "--db", tmp_path / "taken.db")
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "Cannot listen" in complaint("--port", busy.getsockname()[1], "--db", tmp_path / "relay.db")


def test_the_backup_command_copies_a_running_relay_and_makes_nothing_of_a_missing_file(tmp_path):
    def back_up(database):
        command = [sys.executable, "-m", "relay", "--db", database, "--backup", tmp_path / "copy.db"]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)

    host = new_host()
    with RunningRelay(tmp_path) as relay, connect(relay.socket_url(host.credentials.room)) as line:
        greet(line, host)
        assert "Cannot copy" in back_up(tmp_path / "mistyped.db").stderr
        assert back_up(relay.database).returncode == 0
    with RunningRelay(tmp_path, name="copy") as restored, connect(restored.socket_url(host.credentials.room)) as line:
        assert greet(line, host).live
    assert not (tmp_path / "mistyped.db").exists()


@pytest.mark.heavy
def test_the_example_bot_plays_a_whole_match_against_itself(tmp_path):
    with RunningRelay(tmp_path) as relay, ExitStack() as stack:

        def bot(module, link):
            command = [sys.executable, "-m", module, link]
            process = stack.enter_context(subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True))
            stack.callback(process.kill)
            return process

        first = bot("examples.bot", relay.url)
        second = bot("examples.bot", first.stdout.readline().strip())
        ends = [each.communicate(timeout=PATIENCE)[0].splitlines()[-1].split(" ", 1) for each in (first, second)]
    assert sorted(end[0] for end in ends) == ["lost", "won"]
    assert ends[0][1] == ends[1][1] != "[0, 0]"


NGINX = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")


@contextmanager
def nginx(folder, relays):
    """Runs the shipped configuration with only its ports changed, and gives the port that it listens on."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site = (ROOT / "deploy/nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
    for shipped, relay in zip((8001, 8002), relays, strict=True):
        site = site.replace(f":{shipped} ", f":{relay.port} ")
    paths = "".join(f"{kind}_temp_path {kind}; " for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    one_process = "daemon off; master_process off; pid nginx.pid; events { worker_connections 2048; }"
    whole = f"{one_process} http {{ access_log off; {paths}\n{site} }}"
    (folder / "nginx.conf").write_text(whole)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            while not (folder / "nginx.pid").exists():
                assert process.poll() is None, (folder / "error.log").read_text()
                time.sleep(0.05)
            yield port
        finally:
            process.kill()


@pytest.mark.skipif(not NGINX, reason="needs nginx: sudo apt install nginx")
def test_nginx_keeps_each_room_on_one_of_two_relays_and_limits_follow_the_real_address(tmp_path):
    options = ("--trust-proxy", "127.0.0.1", "--max-rooms-per-address", "20")
    with (
        RunningRelay(tmp_path, *options, name="one") as one,
        RunningRelay(tmp_path, *options, name="two") as two,
        nginx(tmp_path, [one, two]) as port,
    ):

        def visit(client, source="127.0.0.2"):
            forged = {"X-Forwarded-For": f"198.51.100.{random.randrange(250)}"}
            url = f"ws://127.0.0.1:{port}/ws/{client.credentials.room}"
            with connect(url, source_address=(source, 0), additional_headers=forged) as line:
                return greet(line, client)

        hosts = [visit(new_host()) for _ in range(41)]
        opened = [host for host in hosts if host.live]
        assert {host.trouble for host in hosts} == {None, "too-many-rooms"}
        assert visit(new_host(), source="127.0.0.3").live
        assert all(visit(Client(Credentials.new(host.credentials.room), print), "127.0.0.4").live for host in opened)
        assert health(f"http://127.0.0.1:{port}/")["ok"]
        assert health(one.url)["rooms"] > 1 and health(two.url)["rooms"] > 1

        two.kill()
        outcomes = set()
        for host in opened:
            try:
                outcomes.add(visit(host).trouble)
            except InvalidStatus as refusal:
                outcomes.add(refusal.response.status_code)
        assert outcomes == {None, 502}, "no room may be looked for on the other relay"
        assert not any(host.credentials.room in (tmp_path / "error.log").read_text() for host in opened)
        two.start()
        assert all(visit(host).live for host in opened)
