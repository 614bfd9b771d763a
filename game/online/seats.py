"""The seats that this browser holds, kept so that closing a tab loses none."""

from collections.abc import Callable
from typing import NamedTuple

from game.formats.bookmark import Bookmark
from game.formats.storage import Storage
from game.online.credentials import Credentials
from game.online.protocol import MAX_NAME
from game.rules import Terms
from game.rules.json_fields import Json, read_bool, read_choice, read_int, read_list, read_text

VERSION = 1
INDEX = "friends"
# The relay forgets after a day without a move, and the friend may move for some time after this browser last looked.
KEEP_SECONDS = 3 * 24 * 60 * 60
LULL_SECONDS = 15 * 60  # After this long without a move, a match counts as laid aside.
STAGES = ["invited", "playing", "finished", "gone"]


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

    def to_json(self) -> Json:
        data = self._asdict()
        parts = {"ticket": data.pop("credentials")._asdict(), "progress": data.pop("bookmark").to_json()}
        return {"version": VERSION} | data | parts | {"terms": self.terms.to_json()}

    @classmethod
    def from_json(cls, data: Json) -> "Seat":
        mine, theirs = (read_int(points, "a score", 0, 1000) for points in read_list(data.get("score"), "score", 2, 2))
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
        room, stored = seat.credentials.room, self.find(seat.credentials.room)
        if stored and stored.credentials.length > seat.credentials.length:
            return
        self._storage.save(f"friend.{room}", seat.to_json())
        if room not in (index := self._index()).rooms:
            self._write(index._replace(rooms=(*index.rooms, room)))

    def remove(self, room: str) -> None:
        index = self._index()
        self._storage.remove(f"friend.{room}")
        self._write(index._replace(rooms=tuple(other for other in index.rooms if other != room)))

    def _index(self) -> Index:
        return self._storage.load(INDEX, VERSION, Index.from_json) or Index()

    def _write(self, index: Index) -> None:
        self._storage.save(INDEX, {"version": VERSION} | index._asdict())
