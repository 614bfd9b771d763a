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
from pathlib import Path

from aiohttp import web

from relay.addresses import home_address
from relay.hub import Hub, logger
from relay.limits import Limits
from relay.server import GOODBYE_SECONDS, Server
from relay.site import add_site
from relay.store import Store


def default_database() -> Path:
    usual = {"darwin": "~/Library/Application Support", "win32": "~/AppData/Local"}.get(sys.platform, "~/.local/share")
    return Path(os.environ.get("XDG_DATA_HOME") or usual).expanduser() / "sheshbesh" / "relay.db"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("sheshbesh", description="Serves backgammon, and relays matches between friends.")
    add = parser.add_argument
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
    for limit in ("rooms", "rooms_per_address", "sockets_per_address"):
        flag = "--max-" + limit.replace("_", "-")
        add(flag, type=int, default=getattr(Limits(), limit), metavar="N", help="default: %(default)s")
    add("--verbose", action="store_true", help="log every refused message too")
    return parser.parse_args()


def make_room_for_many_sockets() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    # A full collection walks every socket's objects while all rooms wait, so it should be rare.
    gc.set_threshold(5_000, 10, 100)


def main() -> None:
    options = arguments()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logger.setLevel(logging.DEBUG if options.verbose else logging.INFO)
    make_room_for_many_sockets()
    host, family = (options.host, socket.AF_INET6 if ":" in options.host else socket.AF_INET)
    try:
        listener = socket.create_server((host, options.port), family=family, dualstack_ipv6=host == "::")
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot listen on {host}, port {options.port}: {error}. Choose another --host or --port.")
    try:
        store = Store(options.db)
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Cannot use {options.db}: {error}. Each relay needs a file of its own: choose one with --db.")

    port, everywhere = listener.getsockname()[1], host in ("0.0.0.0", "::")
    home = home_address() if everywhere else None
    home_site = home and f"http://{home}:{port}"
    limits = Limits(options.max_rooms, options.max_rooms_per_address, options.max_sockets_per_address)
    app = Server(Hub(store, limits), options.trust_proxy, home_site).app()
    add_site(app)

    here = "127.0.0.1" if everywhere else f"[{host}]" if family == socket.AF_INET6 else host
    print(f"Play at http://{here}:{port}/", flush=True)
    if home_site:
        print(f"On your network: {home_site}/", flush=True)
    logger.info("started, with %d rooms in %s", store.count_rooms(), options.db)
    with contextlib.closing(store):
        # There is no access log, since the path of a socket is a room's invitation.
        web.run_app(app, sock=listener, backlog=1024, access_log=None, print=None, shutdown_timeout=GOODBYE_SECONDS + 1)
    logger.info("stopped")


if __name__ == "__main__":
    main()
