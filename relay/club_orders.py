"""What a relay's operator can do to a club or the lounge, and how such an order reaches a relay that is running.

The relay listens for orders on a loopback port of its own, which no proxy leads to. It takes only those that bring the
key in a file beside its database, so giving one takes an account on this machine that can read the database.
"""

import asyncio
import hmac
import json
import secrets
import socket
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from game.formats.shapes import reader
from game.online.club.lobby import Lobby
from game.online.club.members import Member, name_keys
from game.online.protocol import MAX_NAME
from game.rules import GameError
from game.rules.json_fields import clean_text
from relay import logger
from relay.clubs import Clubs
from relay.hub import Hub
from relay.limits import Limits
from relay.peer import Delivery
from relay.store import Store

ANSWER_SECONDS = 60
Steps = Iterator[list[Delivery]]


class Order(NamedTuple):
    what: Literal["remove", "rename", "clear", "appoint", "remove-team", "rename-team"]
    home: str
    name: str
    new_name: str = ""


_read_request = reader(tuple[str, Order])


def carry_out(clubs: Clubs, order: Order) -> Steps:
    """In short steps. Raises a GameError that says why, if it cannot be done."""
    yield from ([] for _ in clubs.loading(order.home))
    if not (lobby := clubs.lobbies.get(order.home)):
        raise GameError("this relay has no such club, or cannot read it")
    now, roster = clubs.hub.clock(), lobby.club.roster
    if order.what in ("clear", "remove-team", "rename-team"):
        yield from _replace(clubs, lobby, order)
    elif not (member := roster.named(order.name)):
        raise GameError(f"nobody there is called {order.name}")
    elif order.what == "rename":
        yield from _rename(clubs, lobby, order.home, member, roster.free_name(order.new_name, member))
    elif order.what == "remove":
        lobby.write({"type": "remove", "member": member.id}, now)
    elif lobby.club.is_lounge or not member.token:
        raise GameError("an organiser must be a member of a club who has joined it on a device")
    else:
        lobby.write({"type": "organiser", "member": member.id, "on": True}, now)
    logger.info("club %.6s: the operator's order to %s is carried out", order.home, order.what)


def give(database: Path, order: Order) -> None:
    """To the relay that runs on this file or, if none does, to one that is made for the purpose."""
    try:
        with closing(Store(database)) as store:
            list(carry_out(Clubs(Hub(store, Limits())), order))
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname != "SQLITE_BUSY":
            raise
        port, key = json.loads(_key_file(database).read_text())
        with socket.create_connection(("127.0.0.1", port), ANSWER_SECONDS) as line, line.makefile() as answers:
            line.sendall(json.dumps([key, order]).encode() + b"\n")
            if refusal := json.loads(answers.readline()):
                raise GameError(refusal) from None


async def listening(clubs: Clubs, deliver_in_steps: Callable[[Steps], Awaitable[None]]) -> AsyncIterator[None]:
    key, key_file = secrets.token_hex(), _key_file(clubs.hub.store.path)

    async def obey(request: bytes) -> str | None:
        try:
            given, order = _read_request(json.loads(request))
            if not hmac.compare_digest(given.encode(), key.encode()):
                return "that is not this relay's key"
            await deliver_in_steps(carry_out(clubs, order))
            await asyncio.to_thread(clubs.hub.store.sync)
        except (ValueError, RecursionError, OSError, sqlite3.Error) as error:
            return str(error)
        return None

    async def answer(requests: asyncio.StreamReader, answers: asyncio.StreamWriter) -> None:
        with closing(answers), suppress(TimeoutError, ValueError, ConnectionError):
            request = await asyncio.wait_for(requests.readline(), ANSWER_SECONDS)
            answers.write(json.dumps(await obey(request)).encode() + b"\n")

    server = await asyncio.start_server(answer, "127.0.0.1", 0)
    try:
        key_file.unlink(missing_ok=True)
        key_file.touch(mode=0o600, exist_ok=False)
        key_file.write_text(json.dumps([server.sockets[0].getsockname()[1], key]))
    except OSError as error:
        logger.error("the operator's commands will need the relay stopped: %s", error)
    yield
    server.close()
    with suppress(OSError):
        key_file.unlink()


def _key_file(database: Path) -> Path:
    return Path(f"{database.resolve()}.operator")


def _replace(clubs: Clubs, lobby: Lobby, order: Order) -> Steps:
    """Takes a player's or a team's name from all who have it, former members too, and erases it from the log."""
    field, team = "name" if order.what == "clear" else "team", clean_text(order.new_name, MAX_NAME)
    roster, spellings, erased = lobby.club.roster, {order.name}, 0
    for member in list(roster.everybody.values()):
        text = member.name if field == "name" else member.team
        if set(name_keys(text)).intersection(name_keys(order.name)):
            spellings.add(text)
            if field == "name":
                yield from _rename(clubs, lobby, order.home, member, roster.numbered_name(member.id))
            else:
                lobby.write({"type": "team", "team": team}, clubs.hub.clock(), member.id)
        yield []
    for text in spellings - {team}:
        for count in clubs.store.erasing(order.home, field, text):
            erased += count
            yield []
    if not erased:
        raise GameError(f"nobody there has had the {field} {order.name}")


def _rename(clubs: Clubs, lobby: Lobby, home: str, member: Member, name: str) -> Steps:
    old_name = member.name
    lobby.write({"type": "rename", "member": member.id, "name": name}, clubs.hub.clock())
    for room_name in clubs.store.rooms(home, seating=old_name):
        yield from ([] for _ in clubs.hub.loading(room_name))
        if room := clubs.hub.rooms.get(room_name):
            for number in [number for number, seat in enumerate(room.record.seats) if seat.name == old_name]:
                yield room.rename(number, name, clubs.hub.clock())
