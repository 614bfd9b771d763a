"""How far a newcomer has come, kept from one visit to the next."""

from typing import NamedTuple

from game.rules.json_fields import Json, read_bool, read_int, read_list, read_text

KEY, VERSION = "lessons", 1
GUIDED_GAMES = 3


class Learned(NamedTuple):
    lessons: frozenset[str] = frozenset()  # The ids of those that were finished.
    games: int = 0  # Finished, and counted only as far as GUIDED_GAMES.
    declined: bool = False  # The player has said that they need no lessons.

    @property
    def is_newcomer(self) -> bool:
        return self.games < GUIDED_GAMES and not self.declined

    def to_json(self) -> Json:
        return {"version": VERSION} | self._asdict() | {"lessons": sorted(self.lessons)}

    @classmethod
    def from_json(cls, data: Json) -> "Learned":
        return cls(
            frozenset(read_text(each, "a lesson", 40) for each in read_list(data.get("lessons"), "lessons", 0, 500)),
            read_int(data.get("games"), "games", 0, 1000),
            read_bool(data.get("declined"), "declined"),
        )
