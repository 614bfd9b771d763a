"""A match as the library lists it: all that the list, the charts and the weak spots need, without its moves."""

import json
from collections.abc import Callable
from functools import cache
from typing import NamedTuple, TypeVar

from game.ai.levels import LEVELS
from game.coach import Mark
from game.coach.puzzles import Puzzle
from game.coach.review import Review
from game.coach.themes import Theme, theme_of
from game.formats.record import ID_LENGTH, LONGEST_NAME, Record, digest
from game.formats.saved.finished import Finished
from game.rules import MONEY, GameError, Terms
from game.rules.json_fields import (
    Json,
    clean_text,
    compact,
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

T = TypeVar("T")
LATEST_TIME = 2**34  # Seconds since 1970: any date that a browser can show.
HIGHEST_FIGURE = 100_000


class PlayerFigures(NamedTuple):
    """What the review found of one player. Most of it stays text until it is wanted, so that the list opens fast."""

    pr: float | None = None
    themes_text: str = "{}"
    blunders_text: str = ""

    @property
    def themes(self) -> dict[str, list[float]]:
        """For each: decisions, mistakes, the equity lost, and the sum of the losses' squares, for their spread."""
        themes: dict[str, list[float]] = json.loads(self.themes_text)
        return themes

    @property
    def blunders(self) -> list[str]:
        """Their ids as puzzles."""
        return self.blunders_text.split()

    @classmethod
    def of(cls, review: Review, seat: int) -> "PlayerFigures":
        themes: dict[str, list[float]] = {}
        own = [each for each in review.verdicts.values() if each.decision.seat == seat and each.counts]
        for verdict in own:
            figures = 1, verdict.mark is not None, verdict.loss, verdict.loss**2
            before = themes.get(theme := theme_of(verdict).value, [0] * len(figures))
            themes[theme] = [round(old + new, 4) for old, new in zip(before, figures, strict=True)]
        blunders = [Puzzle.of(each.decision).id for each in own if each.mark == Mark.BLUNDER]
        pr = review.summary(seat).pr
        return cls(pr and round(pr, 2), compact(themes), " ".join(blunders))

    @classmethod
    def from_json(cls, value: object) -> "PlayerFigures":
        pr, themes, blunders = read_list(value, "a side", 3, 3)
        for theme, figures in read_object(themes, "the themes").items():
            read_choice(theme, "a theme", list(Theme))
            for figure in read_list(figures, "a theme's figures", 4, 4):
                read_number(figure, "a theme's figure", 0, HIGHEST_FIGURE)
        ids = " ".join(map(read_id, read_list(blunders, "the blunders", 0, HIGHEST_FIGURE)))
        return cls(None if pr is None else read_number(pr, "the PR", 0, HIGHEST_FIGURE), compact(themes), ids)


class LibraryEntry(NamedTuple):
    """Pairs are by seat. The database holds the fields in this order."""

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
    sides: tuple[PlayerFigures, PlayerFigures] = (PlayerFigures(), PlayerFigures())

    @classmethod
    def played(cls, driver: Finished, now: float) -> "LibraryEntry":
        record, seat = driver.record, driver.seats[0] if len(driver.seats) == 1 else None
        first, second = ("" if driver.level or each == seat else driver.name(each) for each in (0, 1))
        entry = cls._of(record.match, match_id(record), now, (first, second))
        is_rated = bool(driver.level) and not driver.assisted and entry.terms.length != MONEY
        return entry._replace(seat=seat, level=driver.level, rated=is_rated)

    @classmethod
    def from_file(cls, match: Match, names: tuple[str, str], ended: float) -> "LibraryEntry":
        return cls._of(match, plays_digest(match), ended, names)._replace(imported=True)

    @classmethod
    def _of(cls, match: Match, entry_id: str, ended: float, names: tuple[str, str]) -> "LibraryEntry":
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

    def with_review(self, review: Review) -> "LibraryEntry":
        sides = PlayerFigures.of(review, 0), PlayerFigures.of(review, 1)
        return self._replace(plays=plays_digest(review.match), reviewed=True, sides=sides)

    def to_line(self) -> str:
        return compact([*self[:2], compact(self.terms.to_json()), *self[3:]])

    @classmethod
    def from_line(cls, line: str) -> "LibraryEntry":
        """From the database, and so on trust: thousands are read at a time."""
        row = json.loads(line)
        row[2:5] = _read_terms(row[2]), tuple(row[3]), tuple(row[4])
        row[-1] = tuple(map(PlayerFigures._make, row[-1]))
        return cls._make(row)

    def to_json(self) -> Json:
        sides = [(side.pr, side.themes, side.blunders) for side in self.sides]
        return self._asdict() | {"terms": self.terms.to_json(), "sides": sides}

    @classmethod
    def from_json(cls, value: object) -> "LibraryEntry":
        data = read_object(value, "a match")

        def pair(name: str, read: Callable[[object], T]) -> tuple[T, T]:
            first, second = read_list(data.get(name), name, 2, 2)
            return read(first), read(second)

        winner, seat = (None if data.get(name) is None else read_seat(data[name]) for name in ("winner", "seat"))
        entry = cls(
            read_id(data.get("id")),
            read_int(data.get("ended"), "the time", 0, LATEST_TIME),
            Terms.from_json(data.get("terms")),
            _clean(pair("names", lambda name: read_text(name, "a name", LONGEST_NAME))),
            pair("score", lambda points: read_int(points, "a score", 0, HIGHEST_SCORE)),
            winner,
            seat,
            None if data.get("level") is None else read_choice(data["level"], "the level", LEVELS),
            read_bool(data.get("rated"), "rated"),
            read_bool(data.get("imported"), "imported"),
            read_text(data.get("plays"), "the plays' digest", ID_LENGTH),
            reviewed=read_bool(data.get("reviewed"), "reviewed"),
            sides=pair("sides", PlayerFigures.from_json),
        )
        if entry.rated and (entry.level is None or entry.seat is None):
            raise GameError("only a match against the computer can be rated")
        return entry


@cache
def _read_terms(text: str) -> Terms:
    return Terms.from_json(json.loads(text))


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
