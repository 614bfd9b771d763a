"""A player's progress: matches, rating and puzzles, as one value that is stored and exported alike."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import NamedTuple, TypeVar

from game.coach.puzzles import Puzzle
from game.coach.review import Review
from game.formats.errors import FormatError
from game.formats.files import decode, read_json
from game.formats.record import ID_LENGTH, NewerVersionError
from game.history.rating import LEVEL_RATINGS, Rating
from game.history.results import LATEST_TIME, Result, match_id, read_number
from game.i18n import _
from game.rules import GameError
from game.rules.json_fields import Json, compact, read_int, read_list, read_object, read_text

T = TypeVar("T")

FORMAT = "sheshbesh-progress"
VERSION = 1
LARGEST = 500_000  # Characters: a tenth of what browsers give a site.
MOST_RESULTS = 500
MOST_PUZZLES = 200
MOST_SOLVED = 1000


class Journal(NamedTuple):
    results: tuple[Result, ...] = ()  # Oldest first.
    puzzles: tuple[Puzzle, ...] = ()  # Unsolved, the next one first.
    solved: tuple[str, ...] = ()  # Their ids, so that another review does not bring them back.
    # Results that were dropped for room live on in the rating that they left.
    earlier: Rating = Rating()
    dropped_until: int = 0

    def ratings(self) -> list[Rating]:
        """Before the first result, and after each."""
        return list(accumulate(self.results, self._rate, initial=self.earlier))

    def with_result(self, result: Result) -> "Journal":
        return self.merged(Journal(results=(result,)))

    def with_pr(self, result_id: str, pr: float) -> "Journal":
        results = (result._replace(pr=round(pr, 2)) if result.id == result_id else result for result in self.results)
        return self._replace(results=tuple(results))

    def with_review(self, review: Review) -> "Journal":
        """With the player's blunders as puzzles and, once a finished match is wholly reviewed, with its PR."""
        journal, pr = self.with_puzzles(review.own_blunders()), review.own_pr()
        return journal if pr is None else journal.with_pr(match_id(review.subject.record), pr)

    def with_puzzles(self, puzzles: Iterable[Puzzle]) -> "Journal":
        solved = set(self.solved)
        added = [puzzle for puzzle in puzzles if puzzle.id not in solved]
        return self._replace(puzzles=tuple(dict.fromkeys([*self.puzzles, *added]))[-MOST_PUZZLES:])

    def after_attempt(self, puzzle: Puzzle, *, solved: bool) -> "Journal":
        """A puzzle that is not solved goes to the back of the queue."""
        others = tuple(each for each in self.puzzles if each != puzzle)
        if len(others) == len(self.puzzles):
            return self
        if solved:
            return self._replace(puzzles=others, solved=(*self.solved, puzzle.id)[-MOST_SOLVED:])
        return self._replace(puzzles=(*others, puzzle))

    def merged(self, imported: "Journal") -> "Journal":
        """All that either holds, once."""
        base = max(self, imported, key=lambda journal: journal.dropped_until)
        results: dict[str, Result] = {}
        for result in self.results + imported.results:
            first = results.setdefault(result.id, result)
            pr = result.pr if first.pr is None else first.pr
            results[result.id] = first._replace(pr=pr, moves=first.moves or result.moves)
        journal = base._replace(
            results=tuple(sorted(results.values(), key=lambda result: result.ended)),
            puzzles=(),
            solved=tuple(dict.fromkeys(self.solved + imported.solved))[-MOST_SOLVED:],
        )
        return journal.with_puzzles(self.puzzles + imported.puzzles)._keep_latest(MOST_RESULTS)

    def within(self, size: int) -> "Journal":
        """Gives up what matters least until it fits: old matches' moves, then old matches, then puzzles."""
        excess, results = self.size - size, []
        for result in self.results:
            results.append(result._replace(moves="") if excess > 0 else result)
            excess -= len(result.moves)
        journal = self._replace(results=tuple(results))
        while journal.results and journal.size > size:
            journal = journal._keep_latest(len(journal.results) * 3 // 4)
        while (journal.puzzles or journal.solved) and journal.size > size:
            journal = journal._replace(puzzles=journal.puzzles[: len(journal.puzzles) // 2], solved=())
        return journal

    @property
    def size(self) -> int:
        return len(compact(self.to_json()))

    def _rate(self, rating: Rating, result: Result) -> Rating:
        """A dropped result that an import has brought back is in `earlier` already."""
        if not (result.rated and result.level) or result.ended <= self.dropped_until:
            return rating
        return rating.after(LEVEL_RATINGS[result.level], result.terms.length, won=result.won)

    def _keep_latest(self, count: int) -> "Journal":
        dropped = len(self.results) - count
        if dropped <= 0:
            return self
        until = max(self.dropped_until, self.results[dropped - 1].ended)
        return self._replace(results=self.results[dropped:], earlier=self.ratings()[dropped], dropped_until=until)

    def to_json(self) -> Json:
        rating, experience = self.earlier
        return {
            "format": FORMAT,
            "version": VERSION,
            "earlier": {"rating": rating, "experience": experience, "until": self.dropped_until},
            "matches": [result.to_json() for result in self.results],
            "puzzles": [puzzle.to_json() for puzzle in self.puzzles],
            "solved": list(self.solved),
        }

    @classmethod
    def from_json(cls, value: object) -> "Journal":
        if not isinstance(value, dict) or value.get("format") != FORMAT:
            raise FormatError(_("this is not a Sheshbesh progress file"))
        version = read_int(value.get("version"), "the version", 1, 2**53)
        if version > VERSION:
            raise NewerVersionError(
                _("it was saved by a newer Sheshbesh, which writes version {version}").format(version=version)
            )
        earlier = read_object(value.get("earlier"), "earlier")
        return cls(
            _read_each(value, "matches", MOST_RESULTS, Result.from_json),
            _read_each(value, "puzzles", MOST_PUZZLES, Puzzle.from_json),
            _read_each(value, "solved", MOST_SOLVED, lambda item: read_text(item, "an id", ID_LENGTH)),
            Rating(
                read_number(earlier.get("rating"), "the rating", -10_000, 10_000),
                read_int(earlier.get("experience"), "the experience", 0, 10**9),
            ),
            read_int(earlier.get("until"), "the time", 0, LATEST_TIME),
        )


def read_journal(data: bytes) -> Journal:
    """From an exported file, however an editor has saved it since."""
    return Journal.from_json(read_json(decode(data)))


def _read_each(data: Json, name: str, most: int, read: Callable[[object], T]) -> tuple[T, ...]:
    items = []
    for number, item in enumerate(read_list(data.get(name), name, 0, most), 1):
        try:
            items.append(read(item))
        except GameError as error:
            raise FormatError(f"{name}, item {number}: {error}") from None
    return tuple(items)
