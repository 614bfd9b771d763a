"""The seats that this browser holds, kept so that closing a tab loses none."""

import json
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from game.formats.friend.log import Summary
from game.formats.saved.bookmark import Bookmark
from game.formats.saved.storage import Storage
from game.online.credentials import Credentials
from game.online.protocol import MAX_CHAT, MAX_NAME
from game.online.talk import Talk
from game.rules import MONEY, Terms
from game.rules.json_fields import Json, compact, read_bool, read_choice, read_int, read_list, read_matching, read_text

VERSION = 1
INDEX = "friends"
# The relay forgets after a day without a move, and the friend may move for some time after this browser last looked.
KEEP_SECONDS = 3 * 24 * 60 * 60
LULL_SECONDS = 15 * 60  # After this long without a move, a match counts as laid aside.
STAGES = ["invited", "playing", "finished", "gone"]
WANTED_FOR = ["", "joined", "turn", "rematch"]
PAGE = 25  # Entries under one key of a log's copy, so that a move rewrites little.
MOST_COPIED = 2000
MOST_UNSENT = 20


class Seat(NamedTuple):
    """Credentials, and what the table looked like when it was last seen."""

    credentials: Credentials
    seen: int  # When the log last grew, in seconds since 1970.
    stage: str = "playing"
    friend: str = ""
    terms: Terms = Terms()
    score: tuple[int, int] = (0, 0)  # This player's first.
    match: int = 0  # The match that `bookmark` is in.
    bookmark: Bookmark = Bookmark()
    muted: bool = False
    won: bool | None = None  # The match, once it is over.
    wanted_for: str = ""
    device: str = ""
    heard: int = 0  # The latest line of chat that has arrived,
    read: int = 0  # and the latest that was read.
    unread: int = 0
    said: str = ""  # The last of the unread lines.
    unsent: tuple[str, ...] = ()

    @property
    def room(self) -> str:
        return self.credentials.room

    def described(self, me: int, state: Summary, talk: Talk) -> "Seat":
        """Brought up to date from a log's summary."""
        phase, friend = state["phase"], 1 - me
        stage = {"waiting": "invited", "match-over": "finished"}.get(phase, "playing")
        wanted_for = "rematch" if stage == "finished" and state["ready"][friend] else ""
        if state["waits_on"][me]:
            wanted_for = "joined" if phase == "new" and state["draw"][0] == 1 else "turn"
        unread = [] if self.muted else talk.unread(self.read)
        is_level = self.terms.length == MONEY and len(set(state["score"])) == 1  # An open session may end so.
        return self._replace(
            stage=stage,
            friend=talk.names[friend],
            score=(state["score"][me], state["score"][friend]),
            won=state["winner"] == me if stage == "finished" and not is_level else None,
            wanted_for=wanted_for,
            unread=len(unread),
            said=unread[-1].text if unread else "",
        )

    def to_json(self) -> Json:
        data = self._asdict()
        parts = {"ticket": data.pop("credentials")._asdict(), "progress": data.pop("bookmark").to_json()}
        del data["wanted_for"]
        return {"version": VERSION} | data | parts | {"terms": self.terms.to_json(), "call": self.wanted_for}

    @classmethod
    def from_json(cls, data: Json) -> "Seat":
        """What follows `muted` came later than the first release, and may be missing."""
        data = cls._field_defaults | data
        mine, theirs = (read_int(points, "a score", 0, 10**9) for points in read_list(data.get("score"), "score", 2, 2))
        return cls(
            Credentials.from_json(data.get("ticket")),
            read_int(data.get("seen"), "the time", 0, 2**53),
            read_choice(data.get("stage"), "the stage", STAGES),
            read_text(data.get("friend"), "the friend's name", MAX_NAME),
            Terms.from_json(data.get("terms")),
            (mine, theirs),
            read_int(data.get("match"), "the match", 0, 10**9),
            Bookmark.from_json(data.get("progress")),
            read_bool(data.get("muted"), "muted"),
            None if data["won"] is None else read_bool(data["won"], "won"),
            read_choice(data.get("call", ""), "what the player is wanted for", WANTED_FOR),
            read_matching(data["device"], "the device", "[0-9a-f]{0,64}"),
            read_int(data["heard"], "the chat heard", 0, 10**9),
            read_int(data["read"], "the chat read", 0, 10**9),
            read_int(data["unread"], "the chat unread", 0, 10**9),
            read_text(data["said"], "a line", MAX_CHAT),
            tuple(read_text(line, "a line", MAX_CHAT) for line in read_list(data["unsent"], "chat", 0, MOST_UNSENT)),
        )


class Index(NamedTuple):
    name: str = ""  # The player's own, offered again at the next table.
    rooms: tuple[str, ...] = ()

    @classmethod
    def from_json(cls, data: Json) -> "Index":
        rooms = tuple(read_text(room, "a room", 64) for room in read_list(data.get("rooms"), "the rooms", 0, 10_000))
        return cls(read_text(data.get("name"), "the name", MAX_NAME), rooms)


class Seats:
    """Each seat has a key of its own, so tabs at different tables never write over each other."""

    def __init__(self, storage: Storage, clock: Callable[[], float]) -> None:
        self._storage, self.clock = storage, clock

    @property
    def name(self) -> str:
        return self._index().name

    @property
    def is_playing(self) -> bool:
        """Whether a match is under way in any tab of this browser, or was left a moment ago."""
        return any(seat.stage == "playing" and seat.seen > self.clock() - LULL_SECONDS for seat in self.listed())

    def rename(self, name: str) -> None:
        self._write(self._index()._replace(name=name))

    def find(self, room: str) -> Seat | None:
        return self._storage.load(f"friend.{room}", VERSION, Seat.from_json)

    def listed(self) -> list[Seat]:
        """The latest first. Seats that the relay must have forgotten are thrown away."""
        seats = []
        for room in self._index().rooms:
            seat = self.find(room)
            if seat is None or seat.seen < self.clock() - KEEP_SECONDS:
                self.remove(room)
            elif seat.stage != "gone":
                seats.append(seat)
        return sorted(seats, key=lambda seat: -seat.seen)

    def save(self, seat: Seat) -> None:
        """A tab that has fallen behind must not move the pin back."""
        room, stored = seat.room, self.find(seat.room)
        if stored and stored.credentials.length > seat.credentials.length:
            return
        self._storage.save(f"friend.{room}", seat.to_json())
        if room not in (index := self._index()).rooms:
            self._write(index._replace(rooms=(*index.rooms, room)))

    def remove(self, room: str) -> None:
        index = self._index()
        self.drop_copy(room)
        self._storage.remove(f"friend.{room}")
        self._write(index._replace(rooms=tuple(other for other in index.rooms if other != room)))

    def copy_log(self, room: str, entries: list[Json], copied: int) -> None:
        """Keeps a log for when the relay is out of reach, as far as there is room. So many are there already."""
        for start in range(copied - copied % PAGE, min(len(entries), MOST_COPIED), PAGE):
            page = compact(entries[start : start + PAGE])
            if not self._storage.write(f"friend-log.{room}.{start // PAGE}", page, optional=True):
                return

    def copied_log(self, room: str) -> Iterator[list[Json]]:
        """Page by page, and unchecked."""
        for number in count():
            if (page := self._storage.read(f"friend-log.{room}.{number}")) is None:
                return
            yield json.loads(page)

    def drop_copy(self, room: str) -> bool:
        """Says whether there was one."""
        had_one = self._storage.read(f"friend-log.{room}.0") is not None
        for number in range(MOST_COPIED // PAGE):
            self._storage.remove(f"friend-log.{room}.{number}")
        return had_one

    def make_room(self) -> bool:
        """The relay has every log too, so the copies are the first thing to give up."""
        return any(self.drop_copy(room) for room in self._index().rooms)

    def _index(self) -> Index:
        return self._storage.load(INDEX, VERSION, Index.from_json) or Index()

    def _write(self, index: Index) -> None:
        self._storage.save(INDEX, {"version": VERSION} | index._asdict())
