"""One tournament: who meets whom, how each match came out, and the standings."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from game.rules import Terms

NOBODY, UNKNOWN = 0, -1  # In a player's place: a bye, and the winner of a match that is still to be decided.
Pair = tuple[int, int]
Format = Literal["knockout", "round-robin", "swiss"]
How = Literal["played", "entered", "corrected", "forfeit", "bye"]


class Fixture(NamedTuple):
    """A match in a tournament. Its players are part of its name, so a corrected bracket has new fixtures."""

    tournament: int
    round: int
    first: int
    second: int

    @property
    def players(self) -> Pair:
        return self.first, self.second

    def other(self, player: int) -> int:
        return self.second if player == self.first else self.first


class MatchResult(NamedTuple):
    winner: int  # NOBODY if neither came.
    how: How
    score: tuple[int, ...] = ()  # The winner's first.


class Standing(NamedTuple):
    place: int  # Players whom nothing separates share one.
    player: int
    won: int
    lost: int
    opponents_won: int  # The first tie-break, Buchholz's.
    beaten_won: int  # The second, Sonneborn and Berger's.


class Note(NamedTuple):
    """What an organiser did to a running tournament, for all to see."""

    what: Literal["withdrew", "corrected"]
    by: int
    players: tuple[int, ...]


@dataclass
class Tournament:
    id: int
    title: str
    format: Format
    terms: Terms
    wait: int  # Minutes, after which a no-show forfeits.
    boards: bool  # Played on real ones: nobody is called, and an organiser enters the results.
    players: list[int] = field(default_factory=list)  # From the start, in the order of their seeding.
    started: bool = False
    withdrawn: set[int] = field(default_factory=set)
    rounds: list[list[Fixture]] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    _outcomes: dict[Fixture, MatchResult] = field(default_factory=dict)

    @property
    def round_count(self) -> int:
        """A Swiss has as many as a knockout, which as a rule leaves at most one player unbeaten."""
        count = len(self.players)
        return count - 1 + count % 2 if self.format == "round-robin" else max(0, count - 1).bit_length()

    @property
    def pending(self) -> list[Fixture]:
        """What can be played now. A knockout's match need not wait for the rest of its round."""
        rounds = self.rounds if self.format == "knockout" else self.rounds[-1:]
        return [each for round_ in rounds for each in round_ if UNKNOWN not in each.players and not self.outcome(each)]

    @property
    def needs_round(self) -> bool:
        return self.started and len(self.rounds) < self.round_count and not self.pending

    @property
    def finished(self) -> bool:
        return self.started and len(self.rounds) == self.round_count and not self.pending

    def outcome(self, fixture: Fixture) -> MatchResult | None:
        if fixture in self._outcomes or UNKNOWN in fixture.players:
            return self._outcomes.get(fixture)
        present = [player for player in fixture.players if player != NOBODY and player not in self.withdrawn]
        if len(present) == 2:
            return None
        return MatchResult(present[0] if present else NOBODY, "bye" if NOBODY in fixture.players else "forfeit")

    def find(self, round_: int, players: Pair) -> Fixture | None:
        fixtures = self.rounds[round_ - 1] if 1 <= round_ <= len(self.rounds) else []
        return next((each for each in fixtures if sorted(each.players) == sorted(players)), None)

    def add_round(self, pairs: list[Pair]) -> None:
        self.rounds.append([Fixture(self.id, len(self.rounds) + 1, *pair) for pair in pairs])
        self._fill_bracket()

    def decide(self, fixture: Fixture, outcome: MatchResult) -> None:
        self._outcomes[fixture] = outcome
        self._fill_bracket()

    def withdraw(self, player: int) -> None:
        # The byes and forfeits that they have won already stay theirs.
        for fixture in (each for round_ in self.rounds for each in round_ if player in each.players):
            if outcome := self.outcome(fixture):
                self._outcomes[fixture] = outcome
        self.withdrawn.add(player)
        self._fill_bracket()

    def standings(self) -> list[Standing]:
        """A bye counts as a win, but not in a round robin, where everybody has one or nobody has."""
        met = [
            (player, fixture.other(player), outcome.winner == player)
            for round_ in self.rounds
            for fixture in round_
            if (outcome := self.outcome(fixture)) and (outcome.how != "bye" or self.format != "round-robin")
            for player in fixture.players
            if player != NOBODY
        ]
        won = Counter(player for player, _, has_won in met if has_won)
        lost = Counter(player for player, _, has_won in met if not has_won)
        opponents: Counter[int] = Counter()
        beaten: Counter[int] = Counter()
        for player, other, has_won in met if self.format != "knockout" else ():
            opponents[player] += won[other]
            beaten[player] += won[other] if has_won else 0
        merit = {player: (won[player], opponents[player], beaten[player]) for player in self.players}
        order = sorted(merit.values(), reverse=True)
        return [
            Standing(order.index(merit[player]) + 1, player, won[player], lost[player], *merit[player][1:])
            for player in sorted(self.players, key=merit.__getitem__, reverse=True)
        ]

    def _fill_bracket(self) -> None:
        """A knockout's later rounds follow from its first, so a correction carries through by itself."""
        if self.format == "knockout" and self.rounds:
            del self.rounds[1:]
            while len(self.rounds[-1]) > 1:
                through = [outcome.winner if outcome else UNKNOWN for outcome in map(self.outcome, self.rounds[-1])]
                pairs = zip(through[::2], through[1::2], strict=True)
                self.rounds.append([Fixture(self.id, len(self.rounds) + 1, *pair) for pair in pairs])
