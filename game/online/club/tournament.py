"""One tournament: who meets whom, and how each match came out."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

from game.online.club.messages import Pair, Rules
from game.online.club.protocol import ClubRefusal
from game.rules import Terms

NOBODY, UNKNOWN = 0, -1  # In a player's place: a bye, and the winner of a match that is still to be decided.
How = Literal["played", "entered", "corrected", "forfeit", "bye"]
CutShort = Literal["", "resigned", "time"]


class Fixture(NamedTuple):
    """A match in a tournament. Its players are part of its name, so a corrected bracket has new fixtures."""

    tournament: int
    round: int  # A consolation's rounds are numbered on from the final.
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
    cut_short: CutShort = ""


class Report(NamedTuple):
    """A player's word for a result on a real board, until somebody confirms it."""

    by: int
    winner: int
    score: tuple[int, ...]


class Note(NamedTuple):
    """What an organiser did to a running tournament, for all to see."""

    what: Literal["withdrew", "corrected", "cleared"]
    by: int
    players: tuple[int, ...]


@dataclass
class Tournament:
    id: int
    rules: Rules
    opened: int = 0  # In seconds since 1970,
    changed: int = 0  # as is this.
    players: list[int] = field(default_factory=list)  # From the start, in the order of the draw.
    starters: int = 0  # How many it started with.
    fair_byes: bool = True  # The first release with clubs let a bye cost tie-break points, and show as a knockout win.
    withdrawn: set[int] = field(default_factory=set)
    rounds: list[list[Fixture]] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    reports: dict[Fixture, Report] = field(default_factory=dict)
    outcomes: dict[Fixture, MatchResult] = field(default_factory=dict)  # Byes and walkovers need none: see `outcome`.
    pending: list[Fixture] = field(default_factory=list)  # What can be played now.

    @cached_property
    def terms(self) -> Terms:
        return Terms.from_json(self.rules["terms"])

    @property
    def started(self) -> bool:
        return self.starters > 0

    @property
    def is_knockout(self) -> bool:
        return self.rules["format"] == "knockout"

    @property
    def round_count(self) -> int:
        """Without a consolation's. A Swiss has as many as a knockout, which as a rule leaves one player unbeaten."""
        count = self.starters or len(self.players)
        others = max(0, count - 1)
        return others + count % 2 if self.rules["format"] == "round-robin" else others.bit_length()

    @property
    def needs_round(self) -> bool:
        return self.started and len(self.rounds) < self.round_count and not self.pending

    @property
    def awaits_organiser(self) -> bool:
        return self.needs_round and self.rules["paced"] and bool(self.rounds)

    @property
    def finished(self) -> bool:
        return self.started and len(self.rounds) >= self.round_count and not self.pending

    @property
    def stage(self) -> Literal["open", "running", "finished"]:
        return "finished" if self.finished else "running" if self.started else "open"

    @property
    def fixtures(self) -> Iterable[Fixture]:
        return chain.from_iterable(self.rounds)

    def is_consolation(self, round_: int) -> bool:
        return round_ > self.round_count

    def terms_of(self, round_: int) -> Terms:
        """The first length serves a knockout's earlier rounds too, and the last one the later rounds of the others."""
        terms, lengths = self.terms, self.rules["lengths"]
        if not lengths or self.is_consolation(round_):
            return terms
        index = len(lengths) - 1 - (self.round_count - round_) if self.is_knockout else round_ - 1
        return terms._replace(length=lengths[max(0, min(index, len(lengths) - 1))])

    def outcome(self, fixture: Fixture) -> MatchResult | None:
        if fixture in self.outcomes or UNKNOWN in fixture.players:
            return self.outcomes.get(fixture)
        present = [player for player in fixture.players if player != NOBODY and player not in self.withdrawn]
        if len(present) == 2:
            return None
        return MatchResult(present[0] if present else NOBODY, "bye" if NOBODY in fixture.players else "forfeit")

    def find(self, round_: int, players: Pair) -> Fixture:
        """The match between these two, in either order."""
        for fixture in self.rounds[round_ - 1] if 1 <= round_ <= len(self.rounds) else ():
            if fixture.players in (players, players[::-1]) and min(players) > NOBODY:
                return fixture
        raise ClubRefusal("no-match")

    def add_round(self, pairs: list[Pair]) -> None:
        self.rounds.append([Fixture(self.id, len(self.rounds) + 1, *pair) for pair in pairs])
        self._update(self.rounds[-1])

    def decide(self, fixture: Fixture, outcome: MatchResult) -> None:
        self.outcomes[fixture] = outcome
        self.reports.pop(fixture, None)
        self._update(self.pending)

    def reopen(self, fixture: Fixture) -> None:
        del self.outcomes[fixture]
        self._update(self.fixtures)

    def withdraw(self, player: int, by: int = NOBODY) -> None:
        if player not in self.players or player in self.withdrawn or self.finished:
            return
        if not self.started:
            self.players.remove(player)
            return
        self.notes.append(Note("withdrew", by, (player,)))
        # The byes and forfeits that they have won already stay theirs.
        for fixture in self.fixtures:
            if player in fixture.players and (outcome := self.outcome(fixture)):
                self.outcomes[fixture] = outcome
        self.withdrawn.add(player)
        self._update(self.pending)

    def has_late_place(self, begun: Collection[Fixture | None]) -> bool:
        """Whether one more can enter after the start. `begun` are the fixtures that have a table."""
        is_open_swiss = self.rules["format"] == "swiss" and len(self.rounds) < self.round_count
        return not self.finished and (is_open_swiss or bool(self._free_byes(begun)))

    def enter(self, player: int, begun: Collection[Fixture | None]) -> None:
        """A latecomer takes the place of a bye."""
        for bye in self._free_byes(begun) if self.started else ():
            self.rounds[bye.round - 1] = _filled(self.rounds[bye.round - 1], bye, player)
        self.players.append(player)
        self._update(self.fixtures)

    def _free_byes(self, begun: Collection[Fixture | None]) -> list[Fixture]:
        """Those that the next latecomer would take: every one of a round robin, and one of the others."""
        byes = [each for each in self.fixtures if each.players.count(NOBODY) == 1]
        if self.rules["format"] == "round-robin":
            return byes
        byes = [each for each in byes if self.withdrawn.isdisjoint(each.players)]
        if self.rules["format"] == "swiss":
            return [each for each in byes if each.round == len(self.rounds) and self.pending]
        # The lowest seed's bye goes first, and none whose loss would undo a match that has begun.
        must_stay = {each for each in self.fixtures if each in begun or each in self.outcomes or each in self.reports}
        playing = {player for each in must_stay if each.round == 2 for player in each.players} - {NOBODY}
        byes = [each for each in byes if each.round == 1 and playing.isdisjoint(each.players)]
        for bye in sorted(byes, key=lambda each: -self.players.index(each.other(NOBODY))):
            if must_stay <= set(chain(*self._bracket(_filled(self.rounds[0], bye, UNKNOWN)))):
                return [bye]
        return []

    def _update(self, maybe_pending: Iterable[Fixture]) -> None:
        if self.is_knockout and self.rounds:
            self.rounds = self._bracket(self.rounds[0])
            maybe_pending = self.fixtures
        self.pending = [each for each in maybe_pending if UNKNOWN not in each.players and not self.outcome(each)]

    def _bracket(self, first: list[Fixture]) -> list[list[Fixture]]:
        """A knockout's later rounds follow from its first, so a correction carries through by itself."""
        rounds = [first]

        def add(players: list[int]) -> None:
            pairs = zip(players[::2], players[1::2], strict=True)
            rounds.append([Fixture(self.id, len(rounds) + 1, *pair) for pair in pairs])

        while len(rounds[-1]) > 1:
            add(self._winners(rounds[-1]))
        if self.rules["consolation"]:
            later = rounds[1:-1]
            add(self._losers(first))
            # The losers of each later round meet those who are left, crossed over so as not to meet again at once.
            for number, round_ in enumerate(later):
                newcomers = self._losers(round_ if number % 2 else round_[::-1])
                add(list(chain(*zip(self._winners(rounds[-1]), newcomers, strict=True))))
                add(self._winners(rounds[-1]))
        return rounds

    def _winners(self, round_: list[Fixture]) -> list[int]:
        return [outcome.winner if outcome else UNKNOWN for outcome in map(self.outcome, round_)]

    def _losers(self, round_: list[Fixture]) -> list[int]:
        """If neither player came, neither goes on."""
        winners = zip(round_, self._winners(round_), strict=True)
        return [winner if winner in (NOBODY, UNKNOWN) else fixture.other(winner) for fixture, winner in winners]


def _filled(round_: list[Fixture], bye: Fixture, player: int) -> list[Fixture]:
    match = bye._replace(first=bye.other(NOBODY), second=player)
    return [match if each == bye else each for each in round_]
