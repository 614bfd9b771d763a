"""A long match's finished games, stored once in parts of their own, so that a tap saves only the game in play."""

import json
from itertools import count

from game.formats.record import Record
from game.formats.saved.storage import Storage
from game.rules import GameError
from game.rules.json_fields import Json, read_int, read_list, read_object
from game.table import GameStarted, event_to_json
from game.table.match import MOST_EVENTS

LONG = 600  # Events. A shorter match is quick enough to save whole.


class Parts:
    """One match's. A part is written before the save that counts it, and never changes after that."""

    def __init__(self, storage: Storage, match_id: str) -> None:
        self.match_id = match_id
        self.count = self.events = self.seals = 0  # How many parts there are, and how much they hold.
        self._storage = storage
        self._game = 0  # In which the last one was cut.

    def joined(self, record: object, parts: object) -> Json:
        """A saved record, with so many parts put back in front of it."""
        self.count = read_int(parts, "the parts", 0, MOST_EVENTS)
        earlier = [self._read(number) for number in range(self.count)]
        rest = read_object(record, "the record")
        events, seals = ([item for part in earlier for item in _items(part, name)] for name in ("events", "seals"))
        self.events, self.seals = len(events), len(seals)
        return rest | {"events": events + _items(rest, "events"), "seals": seals + _items(rest, "seals")}

    def cut(self, record: Record) -> bool:
        """Stores the games before the last, once in each game, and says whether it did."""
        events, game = record.match.events, record.match.state.game
        if len(events) < LONG or game == self._game:
            return False
        self._game = game
        start = next(index for index in reversed(range(len(events))) if isinstance(events[index], GameStarted))
        seals = [seal._asdict() for seal in record.seals[self.seals : game - 1]]
        part = {"events": [event_to_json(event) for event in events[self.events : start]], "seals": seals}
        if not (part["events"] and self._storage.save(self._key(self.count), part, optional=True)):
            return False
        self.count, self.events, self.seals = self.count + 1, start, self.seals + len(seals)
        return True

    def remove(self) -> None:
        for number in count():
            if self._storage.read(self._key(number)) is None:
                return
            self._storage.remove(self._key(number))

    def _read(self, number: int) -> Json:
        if (text := self._storage.read(self._key(number))) is None:
            raise GameError("a part of the match is missing")
        return read_object(json.loads(text), "a part")

    def _key(self, number: int) -> str:
        return f"match.{self.match_id}.{number}"


def _items(data: Json, name: str) -> list[object]:
    return list(read_list(data.get(name), name, 0, MOST_EVENTS))
