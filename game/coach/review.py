"""A match under review: its decisions, the verdicts that have come in so far, and where the player is looking."""

from bisect import bisect_left
from itertools import chain
from typing import NamedTuple

from game.ai.levels import ENGINE
from game.coach import Decision, Kind, Mark, Summary, Verdict, decisions, summarise
from game.formats.record import Record
from game.table import IN_PLAY, GameEnded, GameStarted, Match, State, other

FIRST_ENGINE = 1  # It made the reviews that name none.
CLOSE = 0.01, 0.12  # A loss between these may earn another mark, or none, on a deeper look.
Known = dict[Decision, Verdict]


class Subject(NamedTuple):
    """A match to review, to export, or to see the dice of."""

    record: Record
    names: tuple[str, str]
    own_seat: int | None = None  # The player's, if it is known.
    running: bool = False  # It is being played here, so its present game is not for review.
    with_friend: bool = False
    helped: bool = False  # The player may have had a hint, the tutor or a move back, and so gets no praise.

    @property
    def seats(self) -> tuple[int, int]:
        """The one at the bottom of the board first."""
        first = self.own_seat or 0
        return first, other(first)

    def reviewable(self) -> Match:
        match = self.record.match
        if not (self.running and match.state.phase in IN_PLAY):
            return match
        last_start = max(index for index, event in enumerate(match.events) if isinstance(event, GameStarted))
        events = match.events[:last_start]
        results = (each for each in events if isinstance(each, GameStarted | GameEnded))
        return Match(events, State(match.terms).after(results))


class Review:
    """Decisions are known by their place in `decisions`."""

    def __init__(self, subject: Subject, known: Known | None = None, decided: list[Decision] | None = None) -> None:
        """What is `known` already is not worked out again. Nor are the decisions, if the caller has found them."""
        self.subject = subject
        self.decisions = decisions(subject.reviewable()) if decided is None else decided
        self.games = sorted({decision.game for decision in self.decisions})
        judged = {decision.event: verdict for decision, verdict in (known or {}).items()}
        found = ((index, each, judged.get(each.event)) for index, each in enumerate(self.decisions))
        self.verdicts = {index: verdict for index, each, verdict in found if verdict and verdict.decision == each}
        self.packed: dict[int, tuple[list[Verdict | None], str]] = {}  # For storing, so that only news is packed again.
        self.engine = ENGINE
        self.deepened: set[int] = set()  # The decisions that have had the deepest analysis,
        self.to_deepen: list[int] = []  # and those that wait for it.
        self.index = 0
        if self.games:
            self.go_to_game(self.games[-1 if subject.running else 0])

    @property
    def decision(self) -> Decision:
        return self.decisions[self.index]

    @property
    def ending(self) -> GameEnded | None:
        """Of the game in view, if it was played to one."""
        later = self.subject.record.match.events[self.decision.event :]
        event = next((each for each in later if isinstance(each, GameStarted | GameEnded)), None)
        return event if isinstance(event, GameEnded) else None

    @property
    def is_complete(self) -> bool:
        return len(self.verdicts) == len(self.decisions)

    @property
    def is_busy(self) -> bool:
        return bool(self.to_deepen) or not self.is_complete

    def may_deepen(self, index: int) -> bool:
        is_new = index not in self.deepened and index not in self.to_deepen
        verdict = self.verdicts.get(index)
        return is_new and self.engine == ENGINE and bool(verdict and (verdict.cube or verdict.counts))

    def close_ones(self) -> list[int]:
        close = (index for index, verdict in self.verdicts.items() if CLOSE[0] <= verdict.loss < CLOSE[1])
        return sorted(index for index in close if index not in self.deepened)

    def deepen(self, index: int, verdict: Verdict) -> None:
        self.verdicts[index], self.to_deepen = verdict, [each for each in self.to_deepen if each != index]
        self.deepened.add(index)

    def next_to_judge(self) -> int | None:
        """What the player is looking at comes first, then what they will step on to."""
        order = chain(range(self.index, len(self.decisions)), range(self.index))
        return next((index for index in order if index not in self.verdicts), None)

    def mark(self, index: int) -> Mark | None:
        return self.verdicts[index].mark if index in self.verdicts else None

    def is_stop(self, index: int) -> bool:
        """Rolling instead of doubling happens every turn, so it is shown only where it was a mistake."""
        decision = self.decisions[index]
        return decision.kind != Kind.DOUBLE or decision.yes or self.mark(index) is not None

    def in_game(self, game: int | None = None) -> range:
        """By default, the one in view."""
        game = game or self.decision.game
        return range(*(bisect_left(self.decisions, each, key=lambda it: it.game) for each in (game, game + 1)))

    def stops(self) -> list[int]:
        """Of the game in view."""
        return [index for index in self.in_game() if self.is_stop(index) or index == self.index]

    def neighbour(self, direction: int, to: str = "move", *, or_this: bool = False) -> int | None:
        """The next stop that way, in any game. A mistake is the player's own, if they played in this match."""
        first = self.index if or_this else self.index + direction
        beyond = range(first, len(self.decisions) if direction > 0 else -1, direction)
        tests = {"move": self.is_stop, "mistake": self._is_own_mistake, "cube": self._is_cube}
        return next(filter(tests[to], beyond), None)

    def game_verdicts(self) -> list[Verdict] | None:
        """Of the game in view, once it has them all."""
        indices = self.in_game()
        return [self.verdicts[index] for index in indices] if self.verdicts.keys() >= set(indices) else None

    def go_to_game(self, game: int) -> None:
        indices = self.in_game(game)
        self.index = next(filter(self.is_stop, indices), indices[0])

    def summary(self, seat: int, game: int | None = None) -> Summary:
        indices = self.in_game(game) if game else self.verdicts
        return summarise((self.verdicts[index] for index in indices if index in self.verdicts), seat)

    def worst(self) -> list[int]:
        """Both sides' mistakes so far, the costliest first."""
        return sorted(filter(self.mark, self.verdicts), key=lambda index: -self.verdicts[index].loss)

    def _is_own_mistake(self, index: int) -> bool:
        return self.mark(index) is not None and self.subject.own_seat in (None, self.decisions[index].seat)

    def _is_cube(self, index: int) -> bool:
        """A double, its answer, or a roll at which doubling was worth a thought."""
        is_real = index in self.verdicts and self.verdicts[index].counts
        return self.decisions[index].kind != Kind.PLAY and (is_real or self.is_stop(index))
