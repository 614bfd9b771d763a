"""The `sheshbesh` command: serves the site and the relay."""

import argparse
import contextlib
import gc
import ipaddress
import logging
import os
import socket
import sqlite3
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from aiohttp import web

from game import __version__
from relay import backups, logger
from relay.addresses import home_address
from relay.courier import GOODBYE_SECONDS
from relay.hub import Hub
from relay.limits import Limits
from relay.server import Server
from relay.site import add_site
from relay.store import Store, back_up

if sys.platform == "win32":
    from asyncio import new_event_loop as new_event_loop
else:
    from uvloop import new_event_loop as new_event_loop

if TYPE_CHECKING:
    from relay.push import Pusher

# Those of Google, Mozilla, Apple and Microsoft.
PUSH_SERVICES = [
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
]


def default_database() -> Path:
    usual = {"darwin": "~/Library/Application Support", "win32": "~/AppData/Local"}.get(sys.platform, "~/.local/share")
    return Path(os.environ.get("XDG_DATA_HOME") or usual).expanduser() / "sheshbesh" / "relay.db"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("sheshbesh", description="Serves backgammon, and relays matches between friends.")
    add = parser.add_argument
    add("--version", action="version", version=f"%(prog)s {__version__}")
    add("--host", default="127.0.0.1", help="0.0.0.0 opens it to your network (default: %(default)s)")
    add("--port", type=int, default=8000, help="default: %(default)s")
    add("--db", type=Path, default=default_database(), metavar="FILE", help="default: %(default)s")
    add(
        "--trust-proxy",
        type=ipaddress.ip_network,
        action="append",
        default=[],
        metavar="ADDRESS",
        help="believe X-Forwarded-For from this address or network; may be repeated",
    )
    for limit in ("rooms", "rooms_per_address", "sockets_per_address", "clubs_per_address"):
        flag = "--max-" + limit.replace("_", "-")
        add(flag, type=int, default=getattr(Limits(), limit), metavar="N", help="default: %(default)s")
    add("--no-lounge", action="store_true", help="have no public club in which strangers meet")
    add("--push", metavar="CONTACT", help="notify closed pages by Web Push; CONTACT is your mailto: or https: address")
    add(
        "--push-service",
        action="append",
        metavar="ORIGIN",
        help=f"post only to these; may be repeated, and * matches any text (default: {' '.join(PUSH_SERVICES)})",
    )
    add("--backup", type=Path, metavar="FILE", help="copy the database to a new FILE and exit, even while a relay runs")
    add("--daily-backups", type=Path, metavar="FOLDER", help="copy the database there each day, and keep a week")
    add("--contact", default="", help="your address, which the site shows on its page about what is stored")
    add("--verbose", action="store_true", help="log every refused message too")
    return parser.parse_args()


def make_room_for_many_sockets() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def set_up_push(options: argparse.Namespace) -> "Pusher":
    """Relays whose databases share a folder share the key, as they must: a browser subscribes to a site once."""
    try:
        from relay.push import Pusher

        return Pusher(options.push, options.db.with_name("push-key.pem"), options.push_service or PUSH_SERVICES)
    except ImportError:
        sys.exit("--push needs the push extra: pip install 'sheshbesh[push]'")
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot set up Web Push: {error}.")


def main() -> None:
    options = arguments()
    if options.backup:
        try:
            back_up(options.db, options.backup)
        except (OSError, sqlite3.Error) as error:
            sys.exit(f"Cannot copy {options.db} to {options.backup}: {error}.")
        return
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logger.setLevel(logging.DEBUG if options.verbose else logging.INFO)
    make_room_for_many_sockets()
    gc.disable()  # The server has a Collector.
    host, family = (options.host, socket.AF_INET6 if ":" in options.host else socket.AF_INET)
    try:
        listener = socket.create_server((host, options.port), family=family, dualstack_ipv6=host == "::")
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot listen on {host}, port {options.port}: {error}. Choose another --host or --port.")
    try:
        store = Store(options.db)
        rooms = store.count_rooms()
    except (OSError, sqlite3.Error) as error:
        advice = "Check that its disk has room and may be written to, or choose another file with --db."
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            advice = "Each relay needs a file of its own: choose one with --db."
        sys.exit(f"Cannot use {options.db}: {error}. {advice}")

    port, everywhere = listener.getsockname()[1], host in ("0.0.0.0", "::")
    home = home_address() if everywhere else None
    home_site = home and f"http://{home}:{port}"
    limits = Limits(options.max_rooms, options.max_rooms_per_address, options.max_sockets_per_address)
    limits = limits._replace(lounge=not options.no_lounge, clubs_per_address=options.max_clubs_per_address)
    pusher = set_up_push(options) if options.push else None
    server = Server(Hub(store, limits, pusher=pusher), options.trust_proxy, home_site)
    if options.daily_backups:
        server.jobs.append((backups.CHECK_SECONDS, partial(backups.back_up_today, options.db, options.daily_backups)))
    app = server.app()
    add_site(app, contact=options.contact, backup_days=backups.KEEP_DAYS if options.daily_backups else 0)

    here = "127.0.0.1" if everywhere else f"[{host}]" if family == socket.AF_INET6 else host
    print(f"Play at http://{here}:{port}/", flush=True)
    if home_site:
        print(f"On your network: {home_site}/", flush=True)
    logger.info("started, with %d rooms in %s", rooms, options.db)
    with contextlib.closing(store):
        # There is no access log, since the path of a socket is a room's invitation.
        web.run_app(
            app,
            sock=listener,
            backlog=1024,
            access_log=None,
            print=None,
            shutdown_timeout=GOODBYE_SECONDS + 1,
            loop=new_event_loop(),
        )
    logger.info("stopped")


if __name__ == "__main__":
    main()
