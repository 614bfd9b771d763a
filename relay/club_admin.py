"""An operator's commands for clubs. They work on the files of relays that are stopped."""

import argparse
import sqlite3
import sys
import time
from bisect import bisect_left
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from zlib import crc32

from game.online.club.entries import Entry
from game.online.club.log import Club, name_key
from game.online.protocol import LOUNGE
from relay.club_store import ClubStore
from relay.store import Store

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
            if len(ClubStore(target).entries(home, 0)) > len(ClubStore(source).entries(home, 0)):
                sys.exit(f"Club {home} is in two files, and moving it would overwrite the longer log.")
            with source, target:
                for table, which in ROWS.items():
                    target.execute(f"DELETE FROM {table} WHERE {which}", (home,))
                    for row in source.execute(f"SELECT * FROM {table} WHERE {which}", (home,)):
                        target.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
                    source.execute(f"DELETE FROM {table} WHERE {which}", (home,))
            moved += 1
    return f"Clubs moved: {moved}."


def remove(path: Path, name: str) -> str:
    with closing(Store(path)) as store:
        clubs, lounge = ClubStore(store.db), Club()
        for entry in clubs.entries(LOUNGE, 0):
            lounge.apply(entry)
        if not (member := lounge.by_name.get(name_key(name))):
            sys.exit(f"Nobody in the lounge of {path} is called {name}.")
        clubs.add(LOUNGE, lounge.length + 1, Entry({"type": "remove", "member": member.id}, int(time.time())))
    return f"{member.name} is removed from the lounge."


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
    add = commands.add_parser("remove", help="remove a player from the lounge").add_argument
    add("file", type=_existing)
    add("name")
    options = parser.parse_args(arguments)
    try:
        is_move = options.command == "move"
        print(move(dict(options.servers), options.retired) if is_move else remove(options.file, options.name))
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Cannot {options.command}: {error}. The relays must be stopped first.")


if __name__ == "__main__":
    main()
