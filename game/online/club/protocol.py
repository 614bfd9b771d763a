"""A club's address, its limits, and why a message to it may be refused."""

import re
from typing import Literal, cast

from game.formats.friend import entry
from game.formats.friend.entry import Refused
from game.online.protocol import LOUNGE

# The part before the tilde is the club's home. It begins its tables' addresses too, and a changed link keeps it.
LOUNGE_ADDRESS = f"{LOUNGE}~{'0' * 24}"
ADDRESS = re.compile(f"[0-9a-f]{{12}}~[0-9a-f]{{24}}|{LOUNGE_ADDRESS}")
PAGE = "[a-z]{0,12}(?:/[a-z0-9-]{1,24}){0,2}"  # What a member looks at.

MAX_TITLE = 40
MAX_MEMBERS = 500
MAX_LOUNGE_MEMBERS = 100_000
MAX_ENTRIES = 200_000  # Of a club's log. The lounge's has no end.
MAX_NOTICES = 10
MAX_TABLES = 5  # For each member at once.
MAX_TOURNAMENTS = 5  # Unfinished at once.
FEWEST_PLAYERS, MOST_PLAYERS = 3, 128

Code = Literal[
    entry.Code, "no-club", "removed", "name-taken", "club-full", "last-organiser", "muted", "gone", "declined", "away",
    "needs-length", "too-few-players", "too-many-players", "too-many-tournaments", "too-many-notices",
    "too-many-tables", "too-many-clubs", "slow-down",
]  # fmt: skip
REFUSALS: dict[Code, str] = {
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


def refusal(code: Code) -> Refused:
    return Refused(cast(entry.Code, code), REFUSALS[code])


def require(condition: object, code: Code = "not-allowed") -> None:
    if not condition:
        raise refusal(code)
