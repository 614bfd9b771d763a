"""Ratings and records from a club's own matches, kept apart for games that differ in kind."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from game.online.club.tournament import CutShort
from game.online.rating import Rating
from game.rules import Terms

RESULTS_A_STEP = 300


class Result(NamedTuple):
    at: int  # Seconds since 1970.
    winner: int
    loser: int
    terms: Terms
    score: tuple[int, ...] = ()  # The winner's first. It may not have been entered.
    tournament: int = 0
    cut_short: CutShort = ""
    weight: float = 1.0  # The share of the usual change that it makes to the ratings. With none, it is not rated.
    void: bool = False  # A correction has taken it out of its tournament, so it counts nowhere.


class WinsAndLosses(NamedTuple):
    rating: Rating = Rating()
    won: int = 0
    lost: int = 0


_NEWCOMER = WinsAndLosses()
# A result's number, what it did to a member's rating, and their record before it. A plain tuple of numbers, because the
# garbage collector passes those by, and a large club has hundreds of thousands.
Step = tuple[int, float, float, int, int, int]


class Ladder:
    """Every rating depends on all earlier results. So after a correction it `is_behind` until it has caught up."""

    def __init__(self) -> None:
        self.results: list[Result] = []  # Oldest first.
        self.kinds: dict[str, dict[int, WinsAndLosses]] = {}
        self._numbers: dict[Hashable, int] = {}  # Of the results, by their matches, so that none is there twice.
        self._steps: defaultdict[int, list[Step]] = defaultdict(list)
        self._rated = 0  # How many of the results the ratings have taken in,
        self._sound = 0  # and how many of those have not changed since.

    @property
    def is_behind(self) -> bool:
        return self._sound < len(self.results)

    def rating(self, member: int, terms: Terms) -> float:
        return self.kinds.get(terms.ladder, {}).get(member, _NEWCOMER).rating.value

    def history(self, member: int) -> Iterator[tuple[Result, float]]:
        """The member's results, newest first, with what each did to their rating."""
        return ((self.results[number], change) for number, change, *_ in reversed(self._steps.get(member, [])))

    def head_to_head(self, member: int) -> list[tuple[int, int, int]]:
        """Each opponent, with the member's wins and losses against them. The most played come first."""
        results = [result for result, _ in self.history(member) if result.weight]
        won = Counter(result.loser for result in results if result.winner == member)
        lost = Counter(result.winner for result in results if result.loser == member)
        return [(other, won[other], lost[other]) for other, _ in (won + lost).most_common()]

    def record(self, match: Hashable, result: Result) -> None:
        """A match that has a result already keeps its time and its place in the order."""
        if match in self._numbers:
            self._replace(match, result._replace(at=self.results[self._numbers[match]].at))
            return
        was_behind, self._numbers[match] = self.is_behind, len(self.results)
        self.results.append(result)
        if not was_behind:
            self._rate_next()

    def set_void(self, match: Hashable, void: bool) -> None:
        if match in self._numbers:
            self._replace(match, self.results[self._numbers[match]]._replace(void=void))

    def catching_up(self) -> Iterator[None]:
        """Goes back to the first result that has changed and on again, in short steps. Results may come in between."""
        while self.is_behind:
            for _ in range(RESULTS_A_STEP):
                if self._rated > self._sound:
                    self._take_back_last()
                elif self.is_behind:
                    self._rate_next()
            yield

    def catch_up(self) -> None:
        for _ in self.catching_up():
            pass

    def _replace(self, match: Hashable, result: Result) -> None:
        number = self._numbers[match]
        if result != self.results[number]:
            self.results[number], self._sound = result, min(self._sound, number)

    def _rate_next(self) -> None:
        number = self._rated
        self._rated = self._sound = number + 1
        if (result := self.results[number]).void:
            return
        winner, loser, terms, weight = result.winner, result.loser, result.terms, result.weight
        records = self.kinds.setdefault(terms.ladder, {}) if weight else {}
        winners, losers = records.get(winner, _NEWCOMER), records.get(loser, _NEWCOMER)
        for member, (old, won, lost), other, wins in ((winner, winners, losers, 1), (loser, losers, winners, 0)):
            new = old.after(other.rating.value, terms.length, won=bool(wins), weight=weight)
            records[member] = WinsAndLosses(new, won + wins, lost + 1 - wins)
            self._steps[member].append((number, new.value - old.value, old.value, old.experience, won, lost))

    def _take_back_last(self) -> None:
        self._rated -= 1
        result = self.results[self._rated]
        for member in (result.winner, result.loser):
            if self._steps[member] and self._steps[member][-1][0] == self._rated:
                _, _, value, experience, won, lost = self._steps[member].pop()
                records = self.kinds.get(result.terms.ladder, {})
                records[member] = WinsAndLosses(Rating(value, experience), won, lost)
                if not (won or lost):
                    del records[member]
