"""The player's try at a puzzle."""

from game.ai.jobs import RunJob
from game.coach import Decision, Kind, Verdict
from game.coach.judge import Judge
from game.coach.puzzles import Puzzle
from game.history.cards import Card
from game.history.reminder import DAY
from game.i18n import _, ngettext
from game.rules import MONEY, Turn
from game.ui.analysis.diagrams import diagram
from game.ui.analysis.figures import describe
from game.ui.board.scene import Scene
from game.ui.session.board_view import with_draft
from game.ui.session.draft import Draft
from game.ui.study.open_library import OpenLibrary


class Attempt:
    """The player is at the bottom, as seat 0."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        position, roll, terms, *_rest = puzzle.situation
        self.draft = Draft(Turn.begin(position, roll, terms.variant)) if roll else None
        self.verdict: Verdict | None = None  # On the latest answer.
        self._card: Card | None = None  # As the first answer left it.

    @property
    def is_solved(self) -> bool:
        return self.verdict is not None and self.verdict.mark is None

    @property
    def is_over(self) -> bool:
        """A play can be tried again. With the cube there would be only one answer left."""
        return self.is_solved or (self.verdict is not None and self.draft is None)

    @property
    def outcome(self) -> str:
        if not (self.is_solved and self._card):
            return _("Not this time. It will come back.")
        days = round((self._card.due - self._card.tried) / DAY)
        text = ngettext("Solved! It comes back in {n} day.", "Solved! It comes back in {n} days.", days)
        return text.format(n=days) if days else _("You found it!")

    async def answer(self, library: OpenLibrary, run: RunJob, now: float, *, yes: bool = False) -> None:
        """Only the first answer decides when the puzzle comes back. Raises Unavailable."""
        self.verdict = await run(Judge(self.decision(yes=yes)))
        if self._card is None:
            async with library.change() as changed:
                self._card = await changed.note_answer(self.puzzle, now, solved=self.is_solved)
        if not self.is_solved:
            self.draft = Attempt(self.puzzle).draft

    @property
    def question(self) -> str:
        if roll := self.puzzle.situation.roll:
            return _("Find the best play of {high}-{low}.").format(high=roll.high, low=roll.low)
        if self.puzzle.kind == Kind.TAKE:
            return _("You are doubled. Take or pass?")
        return _("You are on roll. Double or not?")

    @property
    def setting(self) -> str:
        """In a match it says whose score is whose, since that may be the whole puzzle."""
        seen = self.puzzle.situation.flipped() if self.puzzle.kind == Kind.TAKE else self.puzzle.situation
        mine, theirs = (seen.terms.length - score for score in (seen.my_score, seen.their_score))
        needs = _("Points to go: you {mine}, your opponent {theirs}").format(mine=mine, theirs=theirs)
        return f"{describe(seen)} · {needs}" if seen.terms.length != MONEY and mine != theirs else describe(seen)

    @property
    def is_finished(self) -> bool:
        return not (self.draft and self.draft.movable)

    def decision(self, *, yes: bool = False) -> Decision:
        return Decision(*self.puzzle, play=self.draft.turn.play if self.draft else None, yes=yes)

    def scene(self) -> Scene:
        scene, draft = diagram(self.decision(), viewer=0), self.draft
        return with_draft(scene, draft) if draft else scene
