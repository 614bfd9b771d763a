"""A match as the library lists it: all that the list, the charts and the weak spots need, without its moves."""

import json
from collections.abc import Callable, Iterable
from functools import cache
from typing import Literal, NamedTuple, TypeVar

from game.ai.levels import ENGINE, LEVELS
from game.coach import Mark, Verdict
from game.coach.habits import Habit
from game.coach.puzzles import Puzzle
from game.coach.review import FIRST_ENGINE, Review
from game.coach.themes import Theme, theme_of
from game.coach.verdicts import PR_SCALE, pr_scale
from game.formats.record import ID_LENGTH, LONGEST_NAME, Finished, Record, digest, read_title
from game.formats.shapes import Count, reader
from game.rules import MONEY, GameError, How, Terms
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
from game.table import GameEnded, GameStarted, Match, Moved
from game.table.codec import read_seat

T = TypeVar("T")
LATEST_TIME = 2**34  # Seconds since 1970: any date that a browser can show.
HIGHEST_FIGURE = 100_000
# By theme or habit: decisions, mistakes, the equity lost, and the sum of the losses' squares, for their spread.
Totals = dict[str, list[float]]
FIRST_TURNS = 6  # Enough that few matches share them. A copy that is cut off sooner is not known as one.


class PlayerFigures(NamedTuple):
    """What the review found of one player. Most of it stays text until it is wanted, so that the list opens fast."""

    pr: float | None = None
    themes_text: str = "{}"
    blunders_text: str = ""
    habits_text: str = "{}"
    decisions: int = 0  # Unknown for a PR from version 1 of progress.

    @property
    def themes(self) -> Totals:
        totals: Totals = json.loads(self.themes_text)
        return totals

    @property
    def habits(self) -> Totals:
        """Only a mistake shows a habit, so these count no other decision."""
        totals: Totals = json.loads(self.habits_text)
        return totals

    @property
    def blunders(self) -> list[str]:
        """Their ids as puzzles."""
        return self.blunders_text.split()

    def has_erred(self, kind: str) -> bool:
        totals = (self.themes | self.habits).get(kind)
        return totals is not None and totals[1] > 0

    @classmethod
    def of(cls, review: Review, seat: int) -> "PlayerFigures":
        own = [each for each in review.verdicts.values() if each.decision.seat == seat and each.counts]
        themes = _add_up((theme_of(each), each) for each in own)
        habits = _add_up((habit, each) for each in own for habit in each.habits)
        blunders = [Puzzle.of(each.decision).id for each in own if each.mark == Mark.BLUNDER]
        pr = review.summary(seat).pr
        return cls(pr and round(pr, 2), themes, " ".join(blunders), habits, len(own))

    @classmethod
    def from_json(cls, value: object) -> "PlayerFigures":
        pr, themes, blunders, *later = read_list(value, "a side", 3, 4)
        habits = _read_totals(later[0] if later else {}, "a habit", list(Habit))
        ids = " ".join(map(read_id, read_list(blunders, "the blunders", 0, HIGHEST_FIGURE)))
        pr = None if pr is None else read_number(pr, "the PR", 0, HIGHEST_FIGURE)
        return cls(pr, _read_totals(themes, "a theme", list(Theme)), ids, habits).counted()

    def counted(self) -> "PlayerFigures":
        return self._replace(decisions=int(sum(figures[0] for figures in self.themes.values())))


def _add_up(verdicts: Iterable[tuple[str, Verdict]]) -> str:
    totals: Totals = {}
    for kind, verdict in verdicts:
        figures = 1, 1 if verdict.mark else 0, verdict.loss, verdict.loss**2
        totals[kind] = [round(old + new, 4) for old, new in zip(totals.get(kind, (0, 0, 0, 0)), figures, strict=True)]
    return compact(totals)


def _read_totals(value: object, name: str, kinds: list[str]) -> str:
    for kind, figures in read_object(value, "the totals").items():
        read_choice(kind, name, kinds)
        for figure in read_list(figures, f"{name}'s figures", 4, 4):
            read_number(figure, f"{name}'s figure", 0, HIGHEST_FIGURE)
    return compact(value)


class Outline(NamedTuple):
    """What is noted of a match's moves, so that they need not be opened: above all, how to know a copy of them."""

    start: str = ""  # The digest of its first turns. Empty until the moves of a match from version 2 have been read.
    turns: Count = 0
    cut_short: Literal["", "resigned", "time"] = ""  # As a match's state has it.
    gammons: tuple[Count, Count] = (0, 0)  # Won, by seat.
    comments: Count = 0
    set_up: bool = False  # It began from a given position, which may have been won already.

    @classmethod
    def of(cls, record: Record, turns: list[object]) -> "Outline":
        endings = [event for event in record.match.events if isinstance(event, GameEnded)]
        winners = [ending.winner for ending in endings if ending.how in (How.MARS, How.KOKS)]
        gammons = winners.count(0), winners.count(1)
        set_up = any(isinstance(first, GameStarted) and first.turn is not None for first in record.match.events[:1])
        start, cut_short = digest(turns[:FIRST_TURNS]), record.match.state.cut_short
        return cls(start, len(turns), cut_short, gammons, len(record.comments), set_up)


def turns_of(match: Match) -> list[object]:
    """Each roll and the board that it was played from. Formats differ on seats, steps' order and how a game ends."""
    return [
        (sorted(state.roll), state.position_for(event.seat).mine.hex())
        for state, event in match.history()
        if isinstance(event, Moved) and event.steps and state.roll
    ]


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
    engine: int = FIRST_ENGINE  # Whose review the sides are from.
    outline: Outline = Outline()
    title: str = ""  # The tournament or the occasion.

    @classmethod
    def played(cls, driver: Finished, now: float) -> "LibraryEntry":
        record, seat = driver.record, driver.seats[0] if len(driver.seats) == 1 else None
        first, second = ("" if driver.level or each == seat else driver.name(each) for each in (0, 1))
        is_rated = bool(driver.level) and not driver.assisted and record.match.terms.length != MONEY
        entry = cls.from_file(record, (first, second), now)
        return entry._replace(id=match_id(record), seat=seat, level=driver.level, rated=is_rated, imported=False)

    @classmethod
    def from_file(cls, record: Record, names: tuple[str, str], ended: float) -> "LibraryEntry":
        state = record.match.state
        entry = cls("", int(ended), record.match.terms, _clean(names), state.score, state.winner).outlined(record)
        return entry._replace(id=entry.plays, imported=True, title=record.title)

    def outlined(self, record: Record) -> "LibraryEntry":
        turns = turns_of(record.match)
        return self._replace(plays=digest(turns), outline=Outline.of(record, turns))

    @property
    def awaits_review(self) -> bool:
        return self.has_moves and not self.reviewed

    @property
    def awaits_outline(self) -> bool:
        return self.has_moves and not self.outline.start

    @property
    def has_old_review(self) -> bool:
        return self.has_moves and self.reviewed and self.engine < ENGINE

    @property
    def is_with_friend(self) -> bool:
        return self.seat is not None and self.level is None

    @property
    def fullness(self) -> tuple[int, ...]:
        """How much its file said, beyond the plays."""
        return self.has_moves, self.winner is not None, sum(self.score), self.outline.comments

    @property
    def completeness(self) -> tuple[int, ...]:
        """Of two entries for the same plays, the greater is kept."""
        return *self.fullness, self.reviewed, any(side.pr is not None for side in self.sides)

    def result(self, seat: int | None) -> Literal["", "won", "lost", "level", "unfinished"]:
        """The table names a winner even of a session that ends level."""
        is_session = self.terms.length == MONEY
        if self.winner is None:
            return "" if is_session else "unfinished"
        if is_session and self.score[0] == self.score[1]:
            return "level"
        return "" if seat is None else "won" if self.winner == seat else "lost"

    def with_review(self, review: Review) -> "LibraryEntry":
        sides = PlayerFigures.of(review, 0), PlayerFigures.of(review, 1)
        return self._replace(reviewed=True, sides=sides, engine=review.engine)

    def to_line(self) -> str:
        return compact([*self[:2], compact(self.terms.to_json()), *self[3:]])

    @classmethod
    def from_line(cls, line: str) -> "LibraryEntry":
        """From the database, and so on trust: thousands are read at a time."""
        row = json.loads(line)
        row[2:5] = _read_terms(row[2]), tuple(row[3]), tuple(row[4])
        row[SIDES] = tuple(PlayerFigures(*side) for side in row[SIDES])
        if len(row) == SIDES + 1:
            return cls(*row)._upgraded()
        start, turns, cut_short, gammons, comments, set_up = row[OUTLINE]
        row[OUTLINE] = Outline(start, turns, cut_short, tuple(gammons), comments, set_up)
        return cls(*row)

    def _upgraded(self) -> "LibraryEntry":
        """Before version 3 of progress, a match to 1 had the same scale as any other, and decisions had no count."""
        weight = pr_scale(self.terms) / PR_SCALE
        first, second = (side.counted()._replace(pr=side.pr and round(side.pr * weight, 2)) for side in self.sides)
        return self._replace(sides=(first, second))

    def to_json(self) -> Json:
        sides = [(side.pr, side.themes, side.blunders, side.habits) for side in self.sides]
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
        if "engine" not in data:
            return entry._upgraded()
        engine = read_int(data["engine"], "the engine", FIRST_ENGINE, HIGHEST_FIGURE)
        return entry._replace(engine=engine, outline=reader(Outline)(data.get("outline")), title=read_title(data))


SIDES = LibraryEntry._fields.index("sides")  # The last field in version 1 of the database.
OUTLINE = LibraryEntry._fields.index("outline")


@cache
def _read_terms(text: str) -> Terms:
    return Terms.from_json(json.loads(text))


def match_id(record: Record) -> str:
    return digest([record.match.to_json(), record.seals])


def read_id(value: object) -> str:
    return read_matching(value, "an id", f"[0-9a-f]{{{ID_LENGTH}}}")


def read_number(value: object, name: str, lowest: float, highest: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not lowest <= value <= highest:
        raise GameError(f"{name} must be a number from {lowest} to {highest}")
    return float(value)


def _clean(names: tuple[str, str]) -> tuple[str, str]:
    return clean_text(names[0], LONGEST_NAME), clean_text(names[1], LONGEST_NAME)
