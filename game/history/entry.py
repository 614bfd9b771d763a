"""A match as the library lists it: all that the list, the charts and the weak spots need, without its moves."""

from typing import NamedTuple, Protocol

from game.coach import Mark
from game.coach.puzzles import Puzzle
from game.coach.review import Review
from game.coach.themes import Theme, theme_of
from game.formats.record import ID_LENGTH, LONGEST_NAME, Record, digest
from game.history.rating import LEVEL_RATINGS
from game.rules import MONEY, GameError, Terms
from game.rules.json_fields import (
    Json,
    clean_text,
    read_bool,
    read_choice,
    read_int,
    read_list,
    read_matching,
    read_object,
    read_text,
)
from game.rules.situation import HIGHEST_SCORE
from game.table import Match, Moved
from game.table.codec import read_seat

LATEST_TIME = 2**34  # Seconds since 1970: any date that a browser can show.
HIGHEST_FIGURE = 100_000
_terms: dict[str, Terms] = {}


class Finished(Protocol):
    """A match that is over, as its driver knows it."""

    seats: tuple[int, ...]
    level: str | None
    assisted: bool

    @property
    def record(self) -> Record: ...

    def name(self, seat: int) -> str: ...


class Side(NamedTuple):
    """What the review found of one player."""

    pr: float | None = None
    # For each theme: decisions, mistakes, the equity lost, and the sum of the losses' squares, for their spread.
    themes: dict[str, list[float]] = {}  # noqa: RUF012
    blunders: list[str] = []  # noqa: RUF012  Their ids as puzzles.

    @classmethod
    def of(cls, review: Review, seat: int) -> "Side":
        themes: dict[str, list[float]] = {}
        own = [each for each in review.verdicts.values() if each.decision.seat == seat and each.counts]
        for verdict in own:
            figures = 1, verdict.mark is not None, verdict.loss, verdict.loss**2
            before = themes.get(theme := theme_of(verdict).value, [0] * len(figures))
            themes[theme] = [round(old + new, 4) for old, new in zip(before, figures, strict=True)]
        blunders = [Puzzle.of(each.decision).id for each in own if each.mark == Mark.BLUNDER]
        pr = review.summary(seat).pr
        return cls(pr and round(pr, 2), themes, blunders)

    def checked(self) -> "Side":
        if self.pr is not None:
            read_number(self.pr, "the PR", 0, HIGHEST_FIGURE)
        for theme, figures in read_object(self.themes, "the themes").items():
            read_choice(theme, "a theme", list(Theme))
            for figure in read_list(figures, "a theme's figures", 4, 4):
                read_number(figure, "a theme's figure", 0, HIGHEST_FIGURE)
        for blunder in read_list(self.blunders, "the blunders", 0, HIGHEST_FIGURE):
            read_id(blunder)
        return self


class Entry(NamedTuple):
    """Pairs are by seat."""

    id: str
    ended: int  # Seconds since 1970.
    terms: Terms
    names: tuple[str, str]  # Empty for the player and the computer, who are named in the page's language.
    score: tuple[int, int]
    winner: int | None
    seat: int | None = None  # The player's, if they played one side of it here.
    level: str | None = None  # The computer's.
    rated: bool = False
    imported: bool = False
    plays: str = ""  # A digest that is the same in whichever format the match comes.
    has_moves: bool = True  # Version 1 dropped old matches' moves.
    reviewed: bool = False
    sides: tuple[Side, Side] = (Side(), Side())

    @classmethod
    def played(cls, driver: Finished, now: float) -> "Entry":
        record, seat = driver.record, driver.seats[0] if len(driver.seats) == 1 else None
        first, second = ("" if driver.level or each == seat else driver.name(each) for each in (0, 1))
        entry = cls._of(record.match, match_id(record), now, (first, second))
        is_rated = bool(driver.level) and not driver.assisted and entry.terms.length != MONEY
        return entry._replace(seat=seat, level=driver.level, rated=is_rated)

    @classmethod
    def from_file(cls, match: Match, names: tuple[str, str], ended: float) -> "Entry":
        return cls._of(match, plays_digest(match), ended, names)._replace(imported=True)

    @classmethod
    def _of(cls, match: Match, entry_id: str, ended: float, names: tuple[str, str]) -> "Entry":
        state = match.state
        return cls(
            entry_id, int(ended), match.terms, _clean(names), state.score, state.winner, plays=plays_digest(match)
        )

    @property
    def awaits_review(self) -> bool:
        return self.has_moves and not self.reviewed

    @property
    def is_with_friend(self) -> bool:
        return self.seat is not None and self.level is None

    def with_review(self, review: Review) -> "Entry":
        sides = Side.of(review, 0), Side.of(review, 1)
        return self._replace(plays=plays_digest(review.match), reviewed=True, sides=sides)

    def to_json(self) -> Json:
        return self._asdict() | {"terms": self.terms.to_json()}

    @classmethod
    def from_json(cls, data: Json) -> "Entry":
        """On trust, since thousands are read at a time. What comes from a file must be `checked` too."""
        if (key := str(data["terms"])) not in _terms:
            _terms[key] = Terms.from_json(data["terms"])
        first, second = data["sides"]
        fields: Json = {"terms": _terms[key], "names": tuple(data["names"]), "score": tuple(data["score"])}
        fields["sides"] = Side(*first), Side(*second)
        return cls(**data | fields)

    def checked(self) -> "Entry":
        read_id(self.id)
        read_text(self.plays, "the plays' digest", ID_LENGTH)
        read_int(self.ended, "the time", 0, LATEST_TIME)
        for points in read_list(self.score, "the score", 2, 2):
            read_int(points, "a score", 0, HIGHEST_SCORE)
        for seat in (self.seat, self.winner):
            if seat is not None:
                read_seat(seat)
        for name in ("rated", "imported", "has_moves", "reviewed"):
            read_bool(getattr(self, name), name)
        if self.level is not None:
            read_choice(self.level, "the level", LEVEL_RATINGS)
        if self.rated and (self.level is None or self.seat is None):
            raise GameError("only a match against the computer can be rated")
        for side in self.sides:
            side.checked()
        first, second = (read_text(name, "a name", LONGEST_NAME) for name in read_list(self.names, "the names", 2, 2))
        return self._replace(names=_clean((first, second)))


def match_id(record: Record) -> str:
    return digest([record.match.to_json(), record.seals])


def plays_digest(match: Match) -> str:
    """Of each roll and the board that it was played from. Formats differ on seats, steps' order and how a game ends."""
    turns = (
        (sorted(state.roll), state.position_for(event.seat).mine.hex())
        for state, event in match.history()
        if isinstance(event, Moved) and event.steps and state.roll
    )
    return digest(list(turns))


def read_id(value: object) -> str:
    return read_matching(value, "an id", f"[0-9a-f]{{{ID_LENGTH}}}")


def read_number(value: object, name: str, lowest: float, highest: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not lowest <= value <= highest:
        raise GameError(f"{name} must be a number from {lowest} to {highest}")
    return float(value)


def _clean(names: tuple[str, str]) -> tuple[str, str]:
    return clean_text(names[0], LONGEST_NAME), clean_text(names[1], LONGEST_NAME)
