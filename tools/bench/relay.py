"""Loads one relay process with live, clocked matches, on loopback, beside a bare aiohttp echo under the same load."""

import asyncio
import gc
import os
import re
import resource
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import orjson
from websockets.asyncio.client import ClientConnection, connect

from game.dice.shares import Draw, commitment, reveal
from game.rules import Position, Roll, Turn
from game.rules.json_fields import Json
from game.rules.steps import open_steps
from relay.__main__ import make_room_for_many_sockets, new_event_loop
from tools.bench import CannotRun, Figure
from tools.bench.yardstick import timed

SECONDS_A_MOVE = 5
SET_UP_SECONDS = 240
WANTED_MB, WANTED_P99_MS = 500, 20
WANTED_CPU_RATIO = 2.5
WATCHERS = 200


class EchoedMatch:
    """Two sockets that exchange as many messages as a match does, each as long as the relay's answer."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.sockets: list[ClientConnection] = []
        self.state: Json = {}

    async def start(self, port: int) -> None:
        for _seat in (0, 1):
            await self.connect(port)

    async def connect(self, port: int) -> None:
        # As behind a proxy, each socket has an address, so the relay's limits stay as they ship.
        address = {"X-Forwarded-For": f"10.{len(self.sockets)}.{self.number // 256}.{self.number % 256}"}
        url = f"ws://127.0.0.1:{port}/ws/{self.number:024}"
        settings: Json = {"compression": None, "ping_interval": None, "proxy": None, "open_timeout": 60}
        self.sockets.append(await connect(url, additional_headers=address, **settings))

    async def move(self) -> float:
        """Done, and the next roll. Gives the seconds from Done to the friend's socket."""
        seconds = await self.exchange(0, {"state": {"filler": "x" * 1000}})
        await self.exchange(1, {"state": {"filler": "x" * 1150}})
        return seconds

    async def exchange(self, seat: int, message: Json) -> float:
        text = orjson.dumps(message).decode()
        began = time.perf_counter()
        await self.sockets[seat].send(text)
        answer = await self.sockets[1 - seat].recv()
        seconds = time.perf_counter() - began
        if await self.sockets[seat].recv() != answer:
            raise RuntimeError(f"the two seats were told different things after {text}")
        self.state = orjson.loads(answer)["state"]
        return seconds


class RelayedMatch(EchoedMatch):
    """A real match, with real shares, in which the players make the first legal play that they find."""

    async def start(self, port: int) -> None:
        await super().start(port)
        self.keys = os.urandom(32), os.urandom(32)
        commits = [{"commit": commitment(key, Draw(1))} for key in self.keys]
        hellos = [{"type": "hello", "version": 2, "token": os.urandom(32).hex()} for _ in self.keys]
        await self._say(0, hellos[0] | {"open": commits[0] | {"terms": {"length": 25, "clock": "normal"}}})
        await self._say(1, hellos[1])
        await self._say(1, commits[1] | {"type": "join", "after": 1})
        await self._hear_state(0)
        await self._roll()

    async def move(self) -> float:
        seat, situation = self.state["actor"], self.state["situation"]
        position = Position(bytes(situation["position"]["mine"]), bytes(situation["position"]["theirs"]))
        turn = _first_play(Turn.begin(position, Roll(*situation["roll"])))
        play: Json = {"type": "play", "steps": [step[:3] for step in turn.steps]}
        seconds = await self._command(seat, play | self._reveal(seat) if turn.position.my_pips else play)
        await self._roll()
        return seconds

    async def _roll(self) -> None:
        while self.state["phase"] != "move":
            seat = self.state["may_reveal"].index(True)
            await self._command(seat, {"type": "reveal"} | self._reveal(seat))

    def _reveal(self, seat: int) -> Json:
        return {"reveal": reveal(self.keys[seat], Draw(*self.state["draw"]))._asdict()}

    async def _command(self, seat: int, command: Json) -> float:
        return await self.exchange(seat, command | {"after": self.state["count"], "seal": "0" * 32})

    async def _say(self, seat: int, message: Json) -> None:
        await self.sockets[seat].send(orjson.dumps(message).decode())
        await self._hear_state(seat)

    async def _hear_state(self, seat: int) -> None:
        while "state" not in (message := orjson.loads(await self.sockets[seat].recv())):
            if message["type"] == "error":
                raise RuntimeError(message["detail"])
        self.state = message["state"]


class WatchedMatch(RelayedMatch):
    async def start(self, port: int) -> None:
        await super().start(port)
        for number in range(2, 2 + WATCHERS):
            await self.connect(port)
            await self._say(number, {"type": "hello", "version": 2, "token": os.urandom(32).hex()})
            self.sockets[number].transport.pause_reading()  # Or their reading would be charged to the relay.
        for seat in (0, 1):
            while orjson.loads(await self.sockets[seat].recv())["watchers"] < WATCHERS:
                pass


def _first_play(turn: Turn) -> Turn:
    """Listing every legal step would cost the players more than the whole move costs the relay."""
    while not turn.is_complete:
        steps = (step for die in turn.dice_left for step in open_steps(turn.position, die))
        turn = turn.then(next(step for step in steps if not turn.refusal(step.start, step.die)))
    return turn


async def load(matches: list[EchoedMatch], port: int, pid: int, seconds: int, pace: float) -> Json:
    """Sets the matches up, then has each move every `pace` seconds, evenly spread."""
    waiting, delays = iter(matches), []

    async def set_up() -> None:
        for match in waiting:
            await match.start(port)

    async def play(match: EchoedMatch, first: float) -> None:
        for turn in range(round(seconds / pace)):
            await asyncio.sleep(first + turn * pace - time.perf_counter())
            delays.append(await match.move())

    await asyncio.wait_for(asyncio.gather(*(set_up() for _ in range(32))), SET_UP_SECONDS)
    began, busy = time.perf_counter() + 1, _cpu_seconds(pid)
    players = (play(match, began + pace * match.number / len(matches)) for match in matches)
    await asyncio.wait_for(asyncio.gather(*players), 3 * seconds + 30)
    took, cuts = time.perf_counter() - began, statistics.quantiles(delays, n=100, method="inclusive")
    figures = {"p50": 1000 * cuts[49], "p99": 1000 * cuts[98], "worst": 1000 * max(delays), "rate": len(delays) / took}
    figures |= {"memory": _peak_mb(pid), "cpu": 100 * (_cpu_seconds(pid) - busy) / took}
    for match in matches:
        for each in match.sockets:
            each.transport.abort()
    return figures


def _peak_mb(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / 1e6


def _cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


@contextmanager
def serving(*arguments: str) -> Iterator[tuple[int, int]]:
    """Runs a module with a free port as its last argument. Gives that port and the process's id."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", *arguments, str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield port, server.pid
        finally:
            server.kill()


def run(quick: bool) -> Iterator[Figure]:
    if sys.platform != "linux":
        raise CannotRun("The load test reads /proc, so it needs Linux.")
    matches, seconds = (200, 10) if quick else (5000, 60)
    make_room_for_many_sockets()
    if resource.getrlimit(resource.RLIMIT_NOFILE)[0] < 2 * matches + 100:
        raise CannotRun(f"The load test needs {2 * matches + 100} open files. Raise `ulimit -Hn`.")
    echo = measure(EchoedMatch, matches, seconds, "tools.bench.relay_echo")
    relay = measure_relay(RelayedMatch, matches, seconds)
    alone, watched = (measure_relay(kind, 1, min(seconds, 25), pace=0.11) for kind in (RelayedMatch, WatchedMatch))

    def beside(name: str) -> str:
        return f"{relay[name]:.1f} (echo {echo[name]:.1f})"

    rate = matches / SECONDS_A_MOVE
    yield Figure(
        f"moves a second, {matches} clocked matches", beside("rate"), f"{rate:.0f}", relay["rate"] >= 0.98 * rate
    )
    yield Figure("Done to friend, median ms", beside("p50"))
    yield timed("Done to friend, p99 ms", beside("p99"), relay["p99"], WANTED_P99_MS)
    yield Figure("Done to friend, worst ms", beside("worst"))
    yield Figure("peak memory, MB", beside("memory"), f"under {WANTED_MB}", relay["memory"] < WANTED_MB)
    yield Figure("share of one core, %", beside("cpu"))
    ratio = (relay["cpu"] / relay["rate"]) / (echo["cpu"] / echo["rate"])
    yield Figure(
        "processor time a move, to the echo's", f"{ratio:.2f}", f"at most {WANTED_CPU_RATIO}", ratio <= WANTED_CPU_RATIO
    )
    yield Figure(f"with {WATCHERS} watchers, median ms", f"{watched['p50']:.1f} (none {alone['p50']:.1f})")
    p99 = f"{watched['p99']:.1f} (none {alone['p99']:.1f})"
    yield timed(f"with {WATCHERS} watchers, p99 ms", p99, watched["p99"], WANTED_P99_MS)


def measure_relay(kind: type[EchoedMatch], matches: int, seconds: int, pace: float = SECONDS_A_MOVE) -> Json:
    with tempfile.TemporaryDirectory() as folder:
        options = "--db", f"{folder}/relay.db", "--trust-proxy", "127.0.0.1", "--port"
        return measure(kind, matches, seconds, "relay", *options, pace=pace)


def measure(kind: type[EchoedMatch], matches: int, seconds: int, *command: str, pace: float = SECONDS_A_MOVE) -> Json:
    gc.disable()  # A pause in the players would be charged to the server.
    try:
        with serving(*command) as (port, pid), asyncio.Runner(loop_factory=new_event_loop) as runner:
            return runner.run(load([kind(number) for number in range(matches)], port, pid, seconds, pace))
    finally:
        gc.enable()
