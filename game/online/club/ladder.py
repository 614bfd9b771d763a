"""Ratings and records from a club's own matches, kept apart for games that differ in kind."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from game.online.rating import Rating
from game.rules import Terms


class Result(NamedTuple):
    at: int  # Seconds since 1970.
    winner: int
    loser: int
    terms: Terms
    score: tuple[int, ...] = ()  # The winner's first. An organiser enters none.
    tournament: int = 0


class WinsAndLosses(NamedTuple):
    rating: Rating = Rating()
    won: int = 0
    lost: int = 0


class Ladder:
    def __init__(self, results: Iterable[Result] = ()) -> None:
        self.kinds: dict[str, dict[int, WinsAndLosses]] = {}
        # Each member's results, oldest first, with what each did to their rating.
        self.histories: defaultdict[int, list[tuple[Result, float]]] = defaultdict(list)
        for result in results:
            self.add(result)

    def rating(self, member: int, terms: Terms) -> float:
        return self.kinds.get(terms.ladder, {}).get(member, WinsAndLosses()).rating.value

    def add(self, result: Result) -> None:
        records = self.kinds.setdefault(result.terms.ladder, {})
        winners, losers = records.get(result.winner, WinsAndLosses()), records.get(result.loser, WinsAndLosses())
        for member, own, other, won in ((result.winner, winners, losers, True), (result.loser, losers, winners, False)):
            rating = own.rating.after(other.rating.value, result.terms.length, won=won)
            records[member] = WinsAndLosses(rating, own.won + int(won), own.lost + int(not won))
            self.histories[member].append((result, rating.value - own.rating.value))

    def head_to_head(self, member: int) -> list[tuple[int, int, int]]:
        """Each opponent, with the member's wins and losses against them. The most played come first."""
        results = [result for result, _ in self.histories[member]]
        won = Counter(result.loser for result in results if result.winner == member)
        lost = Counter(result.winner for result in results if result.loser == member)
        return [(other, won[other], lost[other]) for other, _ in (won + lost).most_common()]
