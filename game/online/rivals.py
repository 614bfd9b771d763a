"""The running score with each friend, over all the tables at which this browser has met them."""

from typing import Annotated, NamedTuple

from game.formats.saved.storage import Storage
from game.formats.shapes import Count, reader
from game.online.seat import Seat
from game.rules import Terms
from game.rules.json_fields import Json

KEY, VERSION = "rivals", 1
MOST_RIVALS = 200


class Rival(NamedTuple):
    name: str
    terms: Annotated[Json, lambda terms, _name: Terms.from_json(terms)]  # Of the latest match.
    tables: dict[str, tuple[Count, Count]]  # Matches won and lost at each, so that hearing of one twice counts it once.

    @property
    def score(self) -> tuple[int, int]:
        return sum(won for won, _ in self.tables.values()), sum(lost for _, lost in self.tables.values())


class Rivals:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def by_pair(self) -> dict[str, Rival]:
        """The latest last."""
        return self._storage.load(KEY, VERSION, lambda data: reader(dict[str, Rival])(data.get("rivals"))) or {}

    def note(self, seat: Seat) -> None:
        rivals = self.by_pair()
        name, _terms, tables = rivals.pop(seat.pair, Rival("", {}, {}))
        rivals[seat.pair] = Rival(seat.friend or name, seat.terms.to_json(), tables | {seat.room[:8]: seat.tally})
        self._save(rivals)

    def forget(self, pair: str) -> None:
        self._save({other: rival for other, rival in self.by_pair().items() if other != pair})

    def _save(self, rivals: dict[str, Rival]) -> None:
        self._storage.save(KEY, {"version": VERSION, "rivals": dict(list(rivals.items())[-MOST_RIVALS:])})
