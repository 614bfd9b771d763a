"""The one saved match, and which tab may write it."""

import os

from game.ai.levels import LEVELS
from game.dice import SeededDice
from game.formats.record import Record, SeedCommitment
from game.formats.saved.bookmark import Bookmark
from game.formats.saved.parts import Parts
from game.formats.saved.storage import Storage
from game.rules import GameError
from game.rules.json_fields import Json, read_bool, read_choice, read_text
from game.table import Phase, event_to_json
from game.ui.session.local import LocalDriver

KEY = "match"
VERSION = 2  # It has `parts`. A match without any is written as version 1, which it is.


class SavedMatch:
    """A tab owns the match for as long as the stored text is the one that it last read or wrote.

    Each save carries a fresh stamp, so resuming changes the text, and the other tab knows that it has lost the match.
    """

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._text: str | None = None
        self._saved: object = None
        self._events_of: LocalDriver | None = None
        self._events: list[Json] = []
        self._parts = Parts(storage, "")  # Of the match that is stored.

    @property
    def is_taken(self) -> bool:
        return self._storage.read(KEY) not in (None, self._text)

    def load(self) -> tuple[LocalDriver, Bookmark] | None:
        saved = self._storage.load(KEY, VERSION, self._read)
        self._text, self._saved = self._storage.read(KEY), saved and _summary(*saved)
        return saved

    def claim(self) -> None:
        """Makes the next `save` write, over whatever is there."""
        self._text, self._saved = self._storage.read(KEY), None

    def forget(self) -> None:
        if not self.is_taken:
            self._storage.remove(KEY)
            self._parts.remove()

    def save(self, driver: LocalDriver, bookmark: Bookmark) -> None:
        """Does nothing if nothing has changed, or if another tab has the match."""
        saving = _summary(driver, bookmark)
        if saving == self._saved or self.is_taken:
            return
        parts = self._parts if self._parts.match_id == driver.id else Parts(self._storage, driver.id)
        if self._storage.save(KEY, self._write(driver, bookmark, parts)):
            self._text, self._saved = self._storage.read(KEY), saving
            if parts is not self._parts:
                self._parts.remove()
                self._parts = parts

    def _read(self, data: Json) -> tuple[LocalDriver, Bookmark]:
        parts = Parts(self._storage, read_text(data.get("id"), "the id", 64))
        driver = _driver(data, Record.from_json(parts.joined(data.get("record"), data.get("parts", 0))))
        bookmark = Bookmark.from_json(data.get("progress"))
        driver.id, self._parts = parts.match_id, parts
        return driver, bookmark

    def _write(self, driver: LocalDriver, bookmark: Bookmark, parts: Parts) -> Json:
        if parts.cut(Record(driver.match, seals=driver.seals)) or driver is not self._events_of:
            self._events_of, self._events = driver, []
        # The match is saved after every tap, so each event is turned into JSON only once.
        self._events += map(event_to_json, driver.match.events[parts.events + len(self._events) :])
        record = Record(driver.match._replace(events=()), driver.players, driver.seals[parts.seals :])
        return {
            **({"version": VERSION, "parts": parts.count} if parts.count else {"version": 1}),
            "stamp": os.urandom(4).hex(),
            "id": driver.id,
            "level": driver.level,
            "by_hand": driver.by_hand,
            "assisted": driver.assisted,
            "progress": bookmark.to_json(),
            "record": record.to_json() | {"events": self._events},
        }


def _summary(driver: LocalDriver, bookmark: Bookmark) -> object:
    """Differs whenever the save would."""
    return driver.id, len(driver.match.events), driver.assisted, bookmark


def _driver(data: Json, record: Record) -> LocalDriver:
    match, seals = record.match, record.seals
    level = None if data.get("level", "") is None else read_choice(data.get("level"), "the level", LEVELS)
    by_hand = read_bool(data.get("by_hand"), "by_hand")
    sound_seals = sum(seal == SeedCommitment.of(SeededDice(seal.seed or "")) for seal in seals)
    if not by_hand and (sound_seals != match.state.game or match.state.phase == Phase.OPENING):
        raise GameError("the dice of a game are missing")
    if match.state.phase == Phase.NEW:
        raise GameError("no game was dealt")
    driver = LocalDriver(match, level, seals, by_hand=by_hand)
    driver.assisted = read_bool(data.get("assisted"), "assisted")
    return driver
