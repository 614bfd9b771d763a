"""A club's address, the messages that a member may send to it, their limits, and why one may be refused."""

import re
from functools import partial
from typing import cast

from game.formats.friend.entry import COUNT, DIGEST, SEAL, Code, Fields, Refused
from game.online.protocol import LOUNGE, MAX_CHAT, MAX_NAME, MAX_PASSWORD
from game.rules import Terms
from game.rules.json_fields import read_bool, read_choice, read_int, read_matching, read_text

# The part before the tilde is the club's home. It begins its tables' addresses too, and a changed link keeps it.
LOUNGE_ADDRESS = f"{LOUNGE}~{'0' * 24}"
ADDRESS = re.compile(f"[0-9a-f]{{12}}~[0-9a-f]{{24}}|{LOUNGE_ADDRESS}")
PAGE = "[a-z]{0,12}(?:/[a-z0-9-]{1,24}){0,2}"  # What a member looks at.
FORMATS = ["knockout", "round-robin", "swiss"]

MAX_TITLE = 40
MAX_MEMBERS = 500
MAX_LOUNGE_MEMBERS = 100_000
MAX_ENTRIES = 200_000  # Of a club's log. The lounge's has no end.
MAX_NOTICES = 10
MAX_TABLES = 5  # For each member at once.
MAX_TOURNAMENTS = 5  # Unfinished at once.
FEWEST_PLAYERS, MOST_PLAYERS = 3, 128

REFUSALS = {
    "no-club": "there is no such club: the link is mistyped or has been changed, or the club is gone",
    "removed": "you are no longer a member",
    "not-allowed": "that is not yours to do, or not now",
    "wrong-password": "that is not the club's password",
    "name-taken": "another member has that name",
    "club-full": "the club has as many members as it can hold",
    "log-full": f"a club's log holds {MAX_ENTRIES} entries",
    "last-organiser": "a club needs an organiser: share the role first",
    "muted": "an organiser has muted you",
    "gone": "that table is no longer on offer",
    "declined": "your challenge was declined",
    "away": "that member cannot be challenged just now",
    "needs-length": "this match needs a length",
    "too-few-players": f"a tournament needs {FEWEST_PLAYERS} players",
    "too-many-players": f"a tournament holds {MOST_PLAYERS} players",
    "too-many-tournaments": f"a club may have {MAX_TOURNAMENTS} unfinished tournaments",
    "too-many-notices": f"the notice board holds {MAX_NOTICES} notices",
    "too-many-tables": f"a member may play at {MAX_TABLES} tables at once",
    "too-many-clubs": "this address, or this relay, has as many clubs as it may",
    "slow-down": "that was too much at once: wait a little",
}


def refusal(code: str) -> Refused:
    return Refused(cast(Code, code), REFUSALS[code])


_NAME, _TITLE, _LINE, _PASSWORD = (
    partial(read_text, longest=longest) for longest in (MAX_NAME, MAX_TITLE, MAX_CHAT, MAX_PASSWORD)
)


def _terms(value: object, name: str) -> Terms:
    return Terms.from_json(value)


# What a member may add to the log, and what only an organiser may.
BY_MEMBERS: dict[str, Fields] = {
    "name": {"name": _NAME},
    "team": {"team": _NAME},
    "block": {"member": COUNT, "on": read_bool},
    "leave": {},
    "enter": {"tournament": COUNT, "member": COUNT, "on": read_bool},
}
BY_ORGANISERS: dict[str, Fields] = {
    "title": {"title": _TITLE},
    "password": {"password": _PASSWORD},
    "link": {"address": partial(read_matching, pattern=ADDRESS.pattern)},
    "mute": {"member": COUNT, "on": read_bool},
    "organiser": {"member": COUNT, "on": read_bool},
    "remove": {"member": COUNT},
    "notice": {"text": _LINE},
    "unpin": {"notice": COUNT},
    "tournament": {
        "title": _TITLE,
        "format": partial(read_choice, choices=FORMATS),
        "terms": _terms,
        "wait": partial(read_int, lowest=1, highest=24 * 60),
        "boards": read_bool,
    },
    "add": {"tournament": COUNT, "name": _NAME},
    "start": {"tournament": COUNT},
    "cancel": {"tournament": COUNT},
    "score": {"tournament": COUNT, "round": COUNT, "winner": COUNT, "loser": COUNT},
}
MESSAGES: dict[str, Fields] = {
    **BY_MEMBERS,
    **BY_ORGANISERS,
    "hello": {"version": COUNT, "token": DIGEST, "title?": _TITLE, "name?": _NAME},
    "join": {"name": _NAME, "password?": _PASSWORD},
    "look": {"at": partial(read_matching, pattern=PAGE)},
    "chat": {"text": _LINE},
    "offer": {"terms": _terms, "member?": COUNT},
    "withdraw": {},
    "accept": {"offer": COUNT},
    "decline": {"offer": COUNT},
    "sit": {
        "room": partial(read_text, longest=64),
        "head": partial(read_text, longest=64),
        "token": DIGEST,
        "commit": DIGEST,
        "seal?": SEAL,
    },
    "export": {},
    "delete": {},
    "ping": {},
}
