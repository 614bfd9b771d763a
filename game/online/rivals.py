"""The running score with each friend, over all the tables at which this browser has met them."""

from typing import Annotated, NamedTuple, TypedDict

from game.formats.saved.storage import Storage
from game.formats.shapes import Count, reader
from game.rules import Terms
from game.rules.json_fields import Json, read_object

KEY, VERSION = "rivals", 1
MOST_RIVALS = 200


class _Stored(TypedDict):
    name: str
    terms: Annotated[Json, read_object]
    tables: dict[str, Annotated[list[Count], range(2, 3)]]


class Rival(NamedTuple):
    name: str
    terms: Terms  # Of the latest match.
    tables: dict[str, list[int]]  # Matches won and lost at each, so that hearing of one twice counts it once.

    @property
    def score(self) -> tuple[int, int]:
        return sum(won for won, _ in self.tables.values()), sum(lost for _, lost in self.tables.values())


class Rivals:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def by_pair(self) -> dict[str, Rival]:
        """The latest last."""

        def read(data: Json) -> dict[str, Rival]:
            stored = reader(dict[str, _Stored])(data.get("rivals"))
            return {pair: Rival(it["name"], Terms.from_json(it["terms"]), it["tables"]) for pair, it in stored.items()}

        return self._storage.load(KEY, VERSION, read) or {}

    def note(self, pair: str, name: str, terms: Terms, room: str, tally: tuple[int, int]) -> None:
        rivals = self.by_pair()
        before = rivals.pop(pair, Rival(name, terms, {}))
        self._save(rivals | {pair: Rival(name or before.name, terms, before.tables | {room[:8]: list(tally)})})

    def forget(self, pair: str) -> None:
        self._save({other: rival for other, rival in self.by_pair().items() if other != pair})

    def _save(self, rivals: dict[str, Rival]) -> None:
        latest = list(rivals.items())[-MOST_RIVALS:]
        stored = {pair: _Stored(name=it.name, terms=it.terms.to_json(), tables=it.tables) for pair, it in latest}
        self._storage.save(KEY, {"version": VERSION, "rivals": stored})
