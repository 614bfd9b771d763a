"""The player's try at a puzzle."""

from game.coach import Decision, Kind
from game.coach.puzzles import Puzzle
from game.i18n import _
from game.rules import Turn
from game.ui.analysis.diagrams import diagram
from game.ui.board.scene import Scene
from game.ui.session.board_view import with_draft
from game.ui.session.draft import Draft


class Attempt:
    """The player is at the bottom, as seat 0."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        position, roll, terms, *_rest = puzzle.situation
        self.draft = Draft(Turn.begin(position, roll, terms.variant)) if roll else None

    @property
    def question(self) -> str:
        if roll := self.puzzle.situation.roll:
            return _("Find the best play of {high}-{low}.").format(high=roll.high, low=roll.low)
        if self.puzzle.kind == Kind.TAKE:
            return _("You are doubled. Take or pass?")
        return _("You are on roll. Double or not?")

    @property
    def is_finished(self) -> bool:
        return not (self.draft and self.draft.movable)

    def decision(self, *, yes: bool = False) -> Decision:
        return Decision(*self.puzzle, play=self.draft.turn.play if self.draft else None, yes=yes)

    def scene(self) -> Scene:
        scene, draft = diagram(self.decision(), viewer=0), self.draft
        return with_draft(scene, draft) if draft else scene
