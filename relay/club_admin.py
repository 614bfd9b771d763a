"""An operator's commands for clubs and the lounge. All but `move` work whether the relay runs or not."""

import argparse
import sqlite3
import sys
from bisect import bisect_left
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from zlib import crc32

from game.online.club import links
from game.online.protocol import LOUNGE, club_of
from relay import club_orders
from relay.club_orders import Order
from relay.club_store import ClubStore
from relay.clubs import Clubs
from relay.hub import Hub
from relay.limits import Limits
from relay.store import Store

ORDERS = {
    "remove": "remove a player",
    "rename": "give a player another name",
    "clear": "number whoever has or had a name, and erase it from the log",
    "remove-team": "take everybody out of a team",
    "rename-team": "give a team another name",
    "appoint": "make a member an organiser of their club",
}
POINTS_A_SERVER = 160
# Each table of the database, and how to pick a club's rows in it.
ROWS = {"clubs": "home = ?1", "club_entries": "home = ?1", "rooms": "id GLOB ?1 || '~*'"}
ROWS |= dict.fromkeys(("entries", "chat"), "room GLOB ?1 || '~*'")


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
    """Each club is whole in its new file before it leaves the old, so a run that is cut short can be repeated."""
    server_of, moved = chooser(servers), 0
    with ExitStack() as opened:
        files = {path: opened.enter_context(closing(Store(path))).db for path in [*servers.values(), *retired]}
        for source, home in [(db, home) for db in files.values() for home in ClubStore(db).homes()]:
            if (target := files[servers[server_of(home)]]) is source:
                continue
            if ClubStore(target).length(home) > ClubStore(source).length(home):
                sys.exit(f"Club {home} is in two files, and moving it would overwrite the longer log.")
            with source, target:
                for table, which in ROWS.items():
                    target.execute(f"DELETE FROM {table} WHERE {which}", (home,))
                    for row in source.execute(f"SELECT * FROM {table} WHERE {which}", (home,)):
                        target.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
                    source.execute(f"DELETE FROM {table} WHERE {which}", (home,))
            moved += 1
    return f"Clubs moved: {moved}."


def give(path: Path, order: Order) -> str:
    try:
        store = Store(path)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname != "SQLITE_BUSY":
            raise
        if refusal := club_orders.send(path, order):
            raise ValueError(refusal) from None
    else:
        with closing(store):
            list(club_orders.carry_out(Clubs(Hub(store, Limits())), order))
    return "Done."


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
    add = commands.add_parser("move", help="put each club in the file of the relay that nginx sends it to").add_argument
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
            print(give(options.file, Order(options.command, options.club, options.name, options.new_name)))
    except (OSError, ValueError, sqlite3.Error) as error:
        advice = " The relays must be stopped first." if options.command == "move" else ""
        sys.exit(f"Cannot {options.command}: {error}.{advice}")


if __name__ == "__main__":
    main()
