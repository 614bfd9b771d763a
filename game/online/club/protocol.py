"""A club's address, its limits, and why a message to it may be refused."""

import re
from typing import Literal, cast, get_args

from game.formats.friend import entry
from game.formats.friend.entry import Refused
from game.online.protocol import LOUNGE
from game.rules.json_fields import Json

# The part before the tilde is the club's home. It begins its tables' addresses too, and a changed link keeps it.
LOUNGE_ADDRESS = f"{LOUNGE}~{'0' * 24}"
ADDRESS = re.compile(f"[0-9a-f]{{12}}~[0-9a-f]{{24}}|{LOUNGE_ADDRESS}")
PAGE = "[a-z]{0,12}(?:/[a-z0-9-]{1,24}){0,2}"  # What a member looks at.
ENDPOINT_TAIL = 16  # So much of the end of a push endpoint tells a member's devices apart,
SEAT_MARK = 8  # as does so much of the start of a seat's hashed token.

MAX_TITLE = 40
MAX_MEMBERS = 500
MAX_LOUNGE_MEMBERS = 100_000
MAX_ENTRIES = 200_000  # Of a club's log. The lounge's has no end.
MAX_NOTICES = 10  # Pinned ones.
MAX_POSTS, MAX_OWN_POSTS = 20, 3  # The others, of which the oldest makes way; and of those, one member's.
MAX_DEVICES = 3  # That a member is notified on.
MAX_TABLES, MAX_SLOW_TABLES = 5, 30  # For each member at once.
MAX_TOURNAMENTS = 5  # Unfinished at once.
FEWEST_PLAYERS, MOST_PLAYERS = 3, 128

# Why something is `not-allowed`. It goes with that code, as the error's `reason`.
Reason = Literal[
    "organisers-only", "no-member", "yourself", "guest", "not-guest", "name-of-guest", "bad-claim", "empty",
    "not-in-lounge", "no-notice", "too-many-posts", "no-tournament", "unknown-name", "started", "finished", "entered",
    "not-entered", "no-free-bye", "not-due", "no-match", "no-result", "same-result", "bad-score", "decided",
    "too-slow",
]  # fmt: skip
Code = Literal[
    entry.Code, "no-club", "removed", "name-taken", "club-full", "last-organiser", "muted", "gone", "declined", "away",
    "needs-length", "too-few-players", "too-many-players", "too-many-tournaments", "too-many-notices",
    "too-many-tables", "too-many-clubs", "slow-down", "missed", Reason,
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
    "too-many-tables": f"a member may play at {MAX_TABLES} live and {MAX_SLOW_TABLES} slow tables at once",
    "too-many-clubs": "this address, or this relay, has as many clubs as it may",
    "slow-down": "that was too much at once: wait a little",
    "no-push": "this relay does not post to that push service",
    "organisers-only": "only an organiser can do that",
    "no-member": "there is no such member",
    "yourself": "you cannot do that to yourself",
    "guest": "that player was added by name, and has no device in the club",
    "not-guest": "a member chooses their own name",
    "name-of-guest": "an organiser added a player of that name, and has a link that claims it",
    "bad-claim": "that link has been used, or the club's link has changed",
    "empty": "the text shows nothing",
    "not-in-lounge": "the lounge has no chat and no notices",
    "no-notice": "that notice has been taken down",
    "too-many-posts": f"a member may have {MAX_OWN_POSTS} notices up",
    "no-tournament": "there is no such tournament",
    "unknown-name": "no member has that name, and this tournament is played online",
    "started": "the tournament has started",
    "finished": "the tournament has finished",
    "entered": "that player has entered already",
    "not-entered": "that player has not entered",
    "no-free-bye": "the tournament has started, and has no free place",
    "not-due": "that round is paired already, or the one before it is not over",
    "no-match": "that round has no such match",
    "no-result": "that match has no result to clear",
    "same-result": "the match has that result already",
    "bad-score": "the winner's score must reach the match's length, and the loser's must not",
    "too-slow": "a slow table needs a later version of the protocol: update the client",
    "decided": "the match has a result, which only an organiser can change",
}


class ExplainedRefusal(Refused):
    def __init__(self, reason: Code) -> None:
        super().__init__(
            cast(entry.Code, "name-taken" if reason == "name-of-guest" else "not-allowed"), REFUSALS[reason]
        )
        self.reason = reason

    def message(self) -> Json:
        return super().message() | {"reason": self.reason}


def refusal(code: Code) -> Refused:
    return ExplainedRefusal(code) if code in get_args(Reason) else Refused(cast(entry.Code, code), REFUSALS[code])


def require(condition: object, code: Code = "not-allowed") -> None:
    if not condition:
        raise refusal(code)
