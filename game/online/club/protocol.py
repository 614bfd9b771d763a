"""A club's address, its limits, and why a message to it may be refused."""

import re
from functools import partial
from typing import Annotated, Literal, NotRequired, TypedDict, cast, get_args

from game.formats.friend import entry
from game.formats.friend.entry import Refused
from game.i18n import _
from game.online.protocol import LOUNGE
from game.rules.json_fields import Json, read_text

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
    "changed", "withdrawn", "too-slow",
]  # fmt: skip
Code = Literal[
    entry.Code, "no-club", "removed", "name-taken", "club-full", "last-organiser", "muted", "gone", "declined", "away",
    "needs-length", "too-few-players", "too-many-players", "too-many-tournaments", "too-many-notices",
    "too-many-tables", "too-many-clubs", "slow-down", "missed", Reason,
]  # fmt: skip
AnyCode = Annotated[Code, partial(read_text, longest=40)]  # A later relay may have more.


class Error(TypedDict):
    type: Literal["error"]
    code: AnyCode
    reason: NotRequired[AnyCode]
    id: NotRequired[str]


class ClubRefusal(Refused):
    def __init__(self, why: Code) -> None:
        code: Code = "name-taken" if why == "name-of-guest" else "not-allowed" if why in get_args(Reason) else why
        super().__init__(cast(entry.Code, code), explain(why))
        self._error = Error(type="error", code=code) if code == why else Error(type="error", code=code, reason=why)

    def message(self) -> Json:
        return {**super().message(), **self._error}


def require(condition: object, code: Code = "not-allowed") -> None:
    if not condition:
        raise ClubRefusal(code)


def explain(code: Code) -> str:
    """Why the relay would not do something, or has ended the visit. The relay says it in English."""
    reasons: dict[Code, str] = {
        "no-club": _("There is no such club. Its link is mistyped or has been changed, or the club has been deleted."),
        "damaged": _("The server’s record of this club is damaged. Tell whoever runs the server."),
        "removed": _("You are no longer a member here."),
        "version": _("This page and the server are of different versions. Reload the page, or update the server."),
        "wrong-password": _("That is not the club’s password."),
        "name-taken": _("Another member has that name."),
        "club-full": _("The club is full."),
        "log-full": _("The club’s records are full. Export its results and make a new club."),
        "last-organiser": _("A club needs an organiser. Share the role first."),
        "muted": _("An organiser has muted you."),
        "gone": _("That table is no longer on offer."),
        "declined": _("Your challenge was declined."),
        "away": _("That member cannot be challenged just now."),
        "needs-length": _("This match needs a length: it cannot be an open session."),
        "too-few-players": _("A tournament needs {n} players or more.").format(n=FEWEST_PLAYERS),
        "too-many-players": _("The tournament is full. The limit is {n}.").format(n=MOST_PLAYERS),
        "too-many-tournaments": _("Finish a tournament first. The limit is {n}.").format(n=MAX_TOURNAMENTS),
        "too-many-notices": _("Take a notice down first. The limit is {n}.").format(n=MAX_NOTICES),
        "too-many-tables": _("Finish a match first. The limit is {live}, and {slow} slow ones.").format(
            live=MAX_TABLES, slow=MAX_SLOW_TABLES
        ),
        "too-many-clubs": _("The server takes no more clubs from your network."),
        "too-many-rooms": _("The server takes no more tables just now."),
        "too-many-sockets": _("The server takes no more connections from your network."),
        "slow-down": _("That was too much at once. Wait a little."),
        "too-fast": _("That was too much at once. Wait a little."),
        "missed": _("An opponent came while this page was out of sight, so the search has stopped."),
        "no-push": _("The server cannot send notifications to this browser."),
        "malformed": _("The server could not read that. Reload the page, and try again."),
        "organisers-only": _("Only an organiser can do that."),
        "no-member": _("That player is no longer a member."),
        "yourself": _("You cannot do that to yourself."),
        "guest": _("That player was added by name and cannot be called. Send them the link on their page first."),
        "not-guest": _("That player has joined, and now chooses their own name."),
        "name-of-guest": _("An organiser has added a player of that name. If it is you, ask them for your link."),
        "bad-claim": _("This link has been used, or the club’s link has changed. Ask an organiser for a new one."),
        "empty": _("That has nothing in it that can be read."),
        "no-notice": _("That notice has been taken down."),
        "too-many-posts": _("Take a notice down first. The limit is {n}.").format(n=MAX_OWN_POSTS),
        "no-tournament": _("That tournament has been deleted."),
        "unknown-name": _("No member has that name. An online tournament is for members only."),
        "started": _("The tournament has started already."),
        "finished": _("The tournament has finished."),
        "entered": _("That player is in the tournament already."),
        "not-entered": _("That player is not in the tournament."),
        "no-free-bye": _("The tournament has started, and has no free place."),
        "not-due": _("That round is paired already, or the one before it is not over."),
        "no-match": _("That match is no longer in the draw."),
        "no-result": _("That match has no result to clear."),
        "same-result": _("The match has that result already."),
        "bad-score": _("That score does not fit the match’s length."),
        "decided": _("The match has a result already. Only an organiser can change it."),
        "changed": _("That had changed meanwhile, so nothing was done. Look at it again."),
        "withdrawn": _("That player has withdrawn from the tournament, which is final."),
        "not-in-lounge": _("The lounge has no chat and no notices."),
        "too-slow": _("A slow table needs a later version. Reload the page."),
        "storage": _("The server cannot store anything just now. Try again later."),
    }
    return reasons.get(code) or _("That cannot be done just now.")
