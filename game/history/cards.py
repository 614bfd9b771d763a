"""When a puzzle comes back. The intervals are those of FSRS, the Free Spaced Repetition Scheduler."""

from datetime import UTC, datetime
from typing import NamedTuple

from game.coach.puzzles import Puzzle
from game.history.entry import LATEST_TIME, read_number
from game.rules.json_fields import Json, read_int, read_object

RETRY_SECONDS = 600
LONGEST_DAYS = 36_500


class Card(NamedTuple):
    """Times are in seconds since 1970."""

    puzzle: Json  # Read only when it is set, since there may be thousands.
    due: int = 0
    tried: int = 0  # When it was last answered, if ever.
    stability: float = 1.0  # FSRS's model of the memory: the days that it lasts,
    difficulty: float = 1.0  # and how hard it is to strengthen, from 1 to 10.

    def after(self, now: float, *, solved: bool) -> "Card":
        if solved and now < self.due == self.tried + RETRY_SECONDS:  # The answer is still fresh from the miss.
            return self
        import fsrs

        def moment(seconds: float) -> datetime:
            return datetime.fromtimestamp(seconds, UTC)

        if self.tried:
            memory = self.stability, self.difficulty
            before = fsrs.Card(0, fsrs.State.Review, None, *memory, last_review=moment(self.tried))
            success = fsrs.Rating.Good
        else:
            before, success = fsrs.Card(0), fsrs.Rating.Easy
        scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
        card, _log = scheduler.review_card(before, success if solved else fsrs.Rating.Again, moment(now))
        assert card.stability and card.difficulty
        due = card.due.timestamp() if solved else now + RETRY_SECONDS
        return Card(self.puzzle, int(due), int(now), card.stability, card.difficulty)

    @classmethod
    def from_json(cls, value: object) -> "Card":
        data = read_object(value, "a puzzle")
        return cls(
            Puzzle.from_json(data.get("puzzle")).to_json(),
            read_int(data.get("due"), "the time", 0, LATEST_TIME),
            read_int(data.get("tried"), "the time", 0, LATEST_TIME),
            read_number(data.get("stability"), "the stability", 0.001, 10 * LONGEST_DAYS),
            read_number(data.get("difficulty"), "the difficulty", 1, 10),
        )
