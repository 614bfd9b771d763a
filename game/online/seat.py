"""One seat as a browser keeps it: the credentials, and what the table looked like when it was last heard of."""

from time import monotonic
from typing import NamedTuple
from zlib import crc32

from game.formats.friend.log import Summary
from game.formats.saved.bookmark import Bookmark
from game.formats.shapes import reader
from game.online.client import Client
from game.online.clock import warning_seconds
from game.online.credentials import Credentials
from game.online.links import JOIN
from game.rules import MONEY, Terms
from game.rules.json_fields import Json, read_choice, read_int

VERSION = 1
STAGES = ["invited", "playing", "finished", "gone"]
WANTED_FOR = ["", "joined", "turn", "hurry", "rematch", "result"]
MOST_BOARDS = 200


def board_mark(mine: bytes, theirs: bytes) -> int:
    """The same from either side."""
    return crc32(b"".join(sorted((mine, theirs))))


class Seat(NamedTuple):
    credentials: Credentials
    seen: int  # When the log last grew, in seconds since 1970.
    stage: str = "playing"
    friend: str = ""
    terms: Terms = Terms()
    score: tuple[int, int] = (0, 0)  # This player's first.
    match: int = 0  # The match that `bookmark` is in.
    bookmark: Bookmark = Bookmark()
    muted: bool = False
    won: bool | None = None  # The match, once it is over,
    cut_short: str = ""  # and why that came early, if it did.
    wanted_for: str = ""
    device: str = ""
    heard: int = 0  # The latest line of chat that has arrived,
    read: int = 0  # and the latest that was read.
    unread: int = 0
    said: str = ""  # The last of the unread lines.
    unsent: tuple[str, ...] = ()  # Only an earlier release kept waiting lines here.
    is_friend_here: bool = False
    has_friend_left: bool = False
    has_agreed: bool = False  # To a rematch.
    pair: str = ""
    tally: tuple[int, int] = (0, 0)  # Matches won and lost.
    results_seen: int = 0  # How many of those the player knows of,
    results_kept: int = 0  # and how many the library does.
    deadline: int = 0  # Of the slow move that the table waits for, in seconds since 1970.
    wanted_terms: Json | None = None  # A change that the relay has yet to confirm.
    situation: Json | None = None  # Of a game that is on,
    boards: tuple[int, ...] = ()  # and the marks of the match's boards so far.

    @property
    def room(self) -> str:
        return self.credentials.room

    @property
    def address(self) -> str:
        return JOIN + self.room

    @property
    def is_slow(self) -> bool:
        return bool(self.terms.clock.days)

    @property
    def owes_move(self) -> bool:
        return self.wanted_for in ("joined", "turn", "hurry")

    @property
    def has_result_to_keep(self) -> bool:
        return self.stage == "finished" and sum(self.tally) > self.results_kept

    def having_seen_result(self) -> "Seat":
        wanted_for = "" if self.wanted_for == "result" else self.wanted_for
        return self._replace(results_seen=sum(self.tally), wanted_for=wanted_for)

    def described(self, client: Client, state: Summary, now: float) -> "Seat":
        """Brought up to date from what a client has heard, and its log's summary."""
        me, talk, clock = client.seat_to_be, client.talk, client.clock
        friend, stage = 1 - me, {"waiting": "invited", "match-over": "finished"}.get(state["phase"], "playing")
        unread = [] if self.muted else talk.unread(self.read)
        terms = Terms.from_json(state["terms"])
        is_level = terms.length == MONEY and len(set(state["score"])) == 1  # An open session may end so.
        deadline = int(now + clock.deadline[0] - monotonic()) if terms.clock.days and clock and clock.is_running else 0
        seat = self._replace(
            stage=stage,
            terms=terms,
            seen=int(now) if stage != self.stage else self.seen,
            friend=talk.names[friend],
            score=(state["score"][me], state["score"][friend]),
            won=state["winner"] == me if stage == "finished" and (state["cut_short"] or not is_level) else None,
            cut_short=state["cut_short"],
            unread=len(unread),
            said=unread[-1]["text"] if unread else "",
            is_friend_here=talk.online[friend],
            has_friend_left=talk.left[friend],
            has_agreed=stage == "finished" and state["ready"][me],
            pair=talk.pair,
            tally=(state["tally"][me], state["tally"][friend]),
            deadline=deadline if abs(deadline - self.deadline) > 60 else self.deadline,  # No two hearings agree.
        )
        return seat._at(state)._wanted(me, state, now)

    def _at(self, state: Summary) -> "Seat":
        situation, boards = state["situation"], self.boards
        if not situation:
            return self._replace(situation=None, boards=())
        mark = board_mark(bytes(situation["position"]["mine"]), bytes(situation["position"]["theirs"]))
        is_first_move = state["phase"] == "move" and state["draw"][2] == 1  # Every game has that board.
        if not is_first_move and mark not in boards:
            boards = (*boards[1 - MOST_BOARDS :], mark)
        return self._replace(situation=situation, boards=boards)

    def _wanted(self, me: int, state: Summary, now: float) -> "Seat":
        wanted_for = ""
        if state["waits_on"][me] and self.deadline and now >= self.deadline - warning_seconds(self.terms):
            wanted_for = "hurry"
        elif state["waits_on"][me]:
            wanted_for = "joined" if state["phase"] == "new" and state["draw"][0] == 1 else "turn"
        elif self.stage == "finished" and state["ready"][1 - me] and not self.has_friend_left:
            wanted_for = "rematch"
        elif self.stage == "finished" and sum(self.tally) > self.results_seen:
            wanted_for = "result"
        return self._replace(wanted_for=wanted_for)

    def to_json(self) -> Json:
        named = {"ticket": self.credentials._asdict(), "progress": self.bookmark.to_json(), "call": self.wanted_for}
        return {"version": VERSION, "terms": self.terms.to_json()} | named | {it: getattr(self, it) for it in _PLAIN}

    @classmethod
    def from_json(cls, data: Json) -> "Seat":
        """A field that came later than the first release may be missing."""
        plain = {name: read(data[name]) for name, read in _PLAIN.items() if name in data}
        if data.get("stage") == "finished" and "tally" not in data:  # An earlier release had shown the result.
            plain["results_seen"] = plain["results_kept"] = plain.get("match", 0)
        plain["seen"] = read_int(data.get("seen"), "the time", 0, 2**53)
        plain["stage"] = read_choice(data.get("stage"), "the stage", STAGES)
        return cls(
            Credentials.from_json(data.get("ticket")),
            terms=Terms.from_json(data.get("terms")),
            bookmark=Bookmark.from_json(data.get("progress")),
            wanted_for=read_choice(data.get("call", ""), "what the player is wanted for", WANTED_FOR),
            **plain,
        )


_NOT_PLAIN = ("credentials", "terms", "bookmark", "wanted_for", "is_friend_here")
# The fields that are stored as they are, each checked against its type.
_PLAIN = {name: reader(kind) for name, kind in Seat.__annotations__.items() if name not in _NOT_PLAIN}
