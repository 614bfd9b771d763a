"""How far a newcomer has come, kept from one visit to the next."""

from typing import NamedTuple

from game.formats.saved.storage import Storage
from game.rules.json_fields import Json, read_int, read_list, read_text

KEY, VERSION = "lessons", 1
GUIDED_GAMES = 3
OVER = ("game-over", "match-over")
OLD_HAND_KEY = "progress"  # Whoever has results and no lessons played before there were any.


class Learned(NamedTuple):
    lessons: frozenset[str] = frozenset()  # The ids of those that were finished.
    games: int = 0  # Finished, and counted only as far as GUIDED_GAMES.

    @property
    def is_newcomer(self) -> bool:
        return self.games < GUIDED_GAMES

    def to_json(self) -> Json:
        return {"version": VERSION} | self._asdict() | {"lessons": sorted(self.lessons)}

    @classmethod
    def from_json(cls, data: Json) -> "Learned":
        return cls(
            frozenset(read_text(each, "a lesson", 40) for each in read_list(data.get("lessons"), "lessons", 0, 500)),
            read_int(data.get("games"), "games", 0, 1000),
        )


class LearnedStore:
    """Reads again before each change, so that two tabs add up. If storage fails, it remembers for this visit."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.learned = Learned()
        self._was_playing = False
        self.is_old_hand = storage.read(KEY) is None and storage.read(OLD_HAND_KEY) is not None
        if self.is_old_hand:
            self._save(Learned(games=GUIDED_GAMES))
        self.read()

    def read(self) -> Learned:
        self.learned = self._storage.load(KEY, VERSION, Learned.from_json) or self.learned
        return self.learned

    def finish_lesson(self, lesson: str) -> None:
        self._save(self.read()._replace(lessons=self.learned.lessons | {lesson}))

    def finish_game(self) -> None:
        self._save(self.read()._replace(games=self.learned.games + 1))

    def follow(self, phase: str) -> bool:
        """Counts a newcomer's games by the table's phases, and says when the last guided one has just ended."""
        has_ended, self._was_playing = self._was_playing and phase in OVER, phase not in (*OVER, "paused")
        if has_ended and self.learned.is_newcomer:
            self.finish_game()
            return not self.learned.is_newcomer
        return False

    def _save(self, learned: Learned) -> None:
        self.learned = learned
        self._storage.save(KEY, learned.to_json(), optional=True)
