"""A match under review: its decisions, the verdicts that have come in so far, and where the player is looking."""

from game.coach import Decision, Kind, Mark, Summary, Verdict, decisions, summarise
from game.coach.puzzles import Puzzle
from game.coach.subject import Subject
from game.history.journal import Journal
from game.history.results import match_id
from game.table import GameEnded, Phase


class Review:
    """Decisions are known by their place in `decisions`."""

    def __init__(self, subject: Subject, earlier: "Review | None" = None) -> None:
        """What an `earlier` review of the same match found is not worked out again."""
        self.subject = subject
        self.match = subject.reviewable()
        self.decisions = decisions(self.match)
        self.games = sorted({decision.game for decision in self.decisions})
        known = {earlier.decisions[index]: verdict for index, verdict in earlier.verdicts.items()} if earlier else {}
        self.verdicts: dict[int, Verdict] = {i: known[each] for i, each in enumerate(self.decisions) if each in known}
        self.endings = {state.game: event for state, event in self.match.history() if isinstance(event, GameEnded)}
        self.index = 0
        if self.games:
            self.go_to_game(self.games[-1 if subject.running else 0])

    @property
    def decision(self) -> Decision:
        return self.decisions[self.index]

    @property
    def is_complete(self) -> bool:
        return len(self.verdicts) == len(self.decisions)

    def next_to_judge(self) -> int | None:
        """What the player is looking at comes first, then what they will step on to."""
        order = [*range(self.index, len(self.decisions)), *range(self.index)]
        return next((index for index in order if index not in self.verdicts), None)

    def mark(self, index: int) -> Mark | None:
        return self.verdicts[index].mark if index in self.verdicts else None

    def is_stop(self, index: int) -> bool:
        """Rolling instead of doubling happens every turn, so it is shown only where it was a mistake."""
        decision = self.decisions[index]
        return decision.kind != Kind.DOUBLE or decision.yes or self.mark(index) is not None

    def in_game(self) -> list[int]:
        return [index for index, decision in enumerate(self.decisions) if decision.game == self.decision.game]

    def stops(self) -> list[int]:
        """Of the game in view."""
        return [index for index in self.in_game() if self.is_stop(index) or index == self.index]

    def neighbour(self, direction: int, *, mistake: bool = False) -> int | None:
        """The next stop that way, in any game. A mistake is the player's own, if they played in this match."""
        beyond = range(self.index + direction, len(self.decisions) if direction > 0 else -1, direction)
        return next(filter(self._is_own_mistake if mistake else self.is_stop, beyond), None)

    def go_to_game(self, game: int) -> None:
        indices = [index for index, decision in enumerate(self.decisions) if decision.game == game]
        self.index = next(filter(self.is_stop, indices), indices[0])

    def summary(self, seat: int, game: int | None = None) -> Summary:
        return summarise((each for each in self.verdicts.values() if game in (None, each.decision.game)), seat)

    def noted_in(self, journal: Journal) -> Journal:
        """With the player's blunders as puzzles and, once a finished match is wholly reviewed, with its PR."""
        seat = self.subject.own_seat
        if seat is None:
            return journal
        blunders = (self.decisions[index] for index in sorted(self.verdicts) if self.mark(index) == Mark.BLUNDER)
        journal = journal.with_puzzles(Puzzle(each.kind, each.situation) for each in blunders if each.seat == seat)
        pr = self.summary(seat).pr
        if pr is None or not self.is_complete or self.match.state.phase != Phase.MATCH_OVER:
            return journal
        return journal.with_pr(match_id(self.subject.record), pr)

    def _is_own_mistake(self, index: int) -> bool:
        return self.mark(index) is not None and self.subject.own_seat in (None, self.decisions[index].seat)
