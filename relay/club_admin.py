"""An operator's commands. All but `move` are for a club or the lounge, and work whether the relay runs or not."""

import argparse
import sqlite3
import sys
import time
from bisect import bisect_left
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from zlib import crc32

from game.online.club import links
from game.online.protocol import LOUNGE, club_of
from relay.club_orders import Order, give
from relay.store import Store
from relay.uptime import Uptime

ORDERS = {
    "remove": "remove a player",
    "rename": "give a player another name",
    "clear": "number whoever has or had a name, and erase it from the log",
    "remove-team": "take everybody out of a team",
    "rename-team": "give a team another name",
    "appoint": "make a member an organiser of their club",
}
POINTS_A_SERVER = 160
# Each club and friend table, with the text that nginx hashes for it. Then how to pick its rows in the database.
KEYS = "SELECT home, home FROM clubs UNION SELECT id, '/ws/' || id FROM rooms WHERE NOT instr(id, '~')"
ROWS = dict.fromkeys(("clubs", "club_entries"), "home = :key") | {"rooms": "id = :key OR id GLOB :tables"}
ROWS |= dict.fromkeys(("entries", "chat"), "room = :key OR room GLOB :tables")


def chooser(servers: Iterable[str]) -> Callable[[str], str]:
    """Picks the server for a key as nginx's `hash KEY consistent` does, where all have the same weight."""
    ring = []
    for server in servers:
        host, _, port = server.rpartition(":")
        point = 0
        for _number in range(POINTS_A_SERVER):
            point = crc32(f"{host}\0{port}".encode() + point.to_bytes(4, "little"))
            ring.append((point, server))
    ring.sort()
    return lambda key: ring[bisect_left(ring, (crc32(key.encode()), "")) % len(ring)][1]


def move(servers: dict[str, Path], retired: list[Path]) -> str:
    """Each is whole in its new file before it leaves the old, so a run that is cut short can be repeated."""
    server_of, moved = chooser(servers), 0
    with ExitStack() as opened:
        stores = {path: opened.enter_context(closing(Store(path))) for path in [*servers.values(), *retired]}
        for store in stores.values():
            Uptime(store, time.time).record()  # The relays stopped at different times, and no slow clock may lose any.
        for source in stores.values():
            for key, hashed in source.db.execute(KEYS).fetchall():
                if (target := stores[servers[server_of(hashed)]]) is not source:
                    _move_rows(source.db, target.db, key)
                    moved += 1
    return f"Clubs and friend tables moved: {moved}."


def _move_rows(source: sqlite3.Connection, target: sqlite3.Connection, key: str) -> None:
    names = {"key": key, "tables": f"{key}~*"}
    with source, target:
        for table, which in ROWS.items():
            rows = source.execute(f"DELETE FROM {table} WHERE {which} RETURNING *", names).fetchall()
            if target.execute(f"DELETE FROM {table} WHERE {which}", names).rowcount > len(rows):
                raise ValueError(f"{key} is in two files, and moving it would overwrite the longer log")
            for row in rows:
                target.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _home(link: str) -> str:
    """From a club's link, or from the part of it between `#club=` and `~`."""
    found = links.read(link.partition("#")[2])
    return club_of(found.address) if found else link.partition("~")[0]


def _existing(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"there is no file {text}")
    return Path(text)


def _server(text: str) -> tuple[str, Path]:
    server, _, path = text.partition("=")
    if not (path and server.rpartition(":")[2].isdigit()):
        raise argparse.ArgumentTypeError(f"{text} is not like 127.0.0.1:8001=1.db")
    return server, Path(path)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m relay.club_admin", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    add = commands.add_parser("move", help="put each club and table where nginx will look for it").add_argument
    add("servers", nargs="+", type=_server, metavar="HOST:PORT=FILE", help="each server, spelt as in nginx's new list")
    add("--retired", type=_existing, action="append", default=[], metavar="FILE", help="of a relay that is to go")
    for name, effect in ORDERS.items():
        add = commands.add_parser(name, help=effect).add_argument
        add("file", type=_existing)
        add("name")
        if name.startswith("rename"):
            add("new_name")
        add("--club", type=_home, default=LOUNGE, metavar="LINK", help="default: the lounge")
    parser.set_defaults(new_name="")
    options = parser.parse_args(arguments)
    try:
        if options.command == "move":
            print(move(dict(options.servers), options.retired))
        else:
            give(options.file, Order(options.command, options.club, options.name, options.new_name))
            print("Done.")
    except (OSError, ValueError, sqlite3.Error) as error:
        is_busy = getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY"
        advice = " The relays must be stopped first." if is_busy else ""
        sys.exit(f"Cannot {options.command}: {error}.{advice}")


if __name__ == "__main__":
    main()
