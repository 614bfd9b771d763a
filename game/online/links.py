"""The links to a table. They keep their contents in the fragment, which a browser sends to no server."""

import re

from game.online.credentials import Credentials
from game.online.protocol import ROOM_ID
from game.rules import GameError

JOIN, WATCH, SEAT = "join=", "watch=", "seat="
LOOPBACK = re.compile(r"https?://(([^/]*\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])(:\d+)?(/|$)")


def invitation(page: str, room: str) -> str:
    return f"{page}#{JOIN}{room}"


def seat_link(page: str, credentials: Credentials) -> str:
    return f"{page}#{SEAT}{credentials.room}.{credentials.secret}.{credentials.length}.{credentials.head}"


def is_ours(fragment: str) -> bool:
    return fragment.startswith((JOIN, WATCH, SEAT))


def read(fragment: str) -> str | Credentials:
    """An invitation's room, or a private link's credentials. A chat program may stick punctuation to the end."""
    contents = fragment.partition("=")[2].removesuffix("%20").rstrip(".,;:!?)]>/'\"")
    if fragment.startswith((JOIN, WATCH)) and ROOM_ID.fullmatch(contents):
        return contents
    if fragment.startswith(SEAT) and (parts := re.fullmatch(r"(.+)\.(.+)\.([0-9]{1,9})\.([0-9a-f]{64})", contents)):
        return Credentials.from_json({"room": parts[1], "secret": parts[2], "length": int(parts[3]), "head": parts[4]})
    raise GameError("the link is mistyped or cut short")


def pasted_address(text: str) -> str:
    """The fragment of the first link in a message, or the text itself if it has none."""
    found = re.search(r"#(\S+)", text)
    return found[1] if found else text.strip()


def is_loopback(page: str) -> bool:
    return LOOPBACK.match(page) is not None


def page_for_others(page: str, site: str | None) -> str:
    """This page's address, unless that works only here and the relay knows one on the home network."""
    if is_loopback(page) and site and re.fullmatch(r"http://[0-9.]+:[0-9]+", site):
        return f"{site}/"
    return page


def socket_address(origin: str, relay: str, room: str) -> str:
    """`relay` is the build's setting, and is empty where the page's own host is the relay."""
    return f"{(relay or 'ws' + origin.removeprefix('http')).rstrip('/')}/ws/{room}"
