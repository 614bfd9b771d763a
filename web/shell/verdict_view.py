"""A board with a verdict beside it. Picking one of the listed plays draws that play."""

from typing import Any

from game.coach import Decision, Verdict
from game.rules import Play
from game.ui.analysis.diagrams import diagram
from game.ui.analysis.verdict_panel import first_shown, panel
from web.board import Board
from web.shell.dom import element, listen


class VerdictView:
    def __init__(self, board: Board, panel_id: str) -> None:
        self.play: Play | None = None  # The one that is drawn.
        self._board = board
        self._panel = element(panel_id)
        self._shown: tuple[Decision, Verdict | None, int] | None = None
        listen(self._panel, "click", self._pick)

    def show(self, decision: Decision, verdict: Verdict | None, name: str, viewer: int, *, made: bool) -> None:
        self._shown = decision, verdict, viewer
        self._panel.dataset.viewer = viewer
        self._panel.innerHTML = panel(decision, verdict, name, made=made)
        self._draw(decision, viewer, first_shown(decision, verdict))

    def _pick(self, event: Any) -> None:
        """The whole row is the target. A radio that the arrow keys reach is clicked too."""
        line = event.target.closest("tr")
        radio = line and line.querySelector("input")
        if radio and self._shown:
            decision, verdict, viewer = self._shown
            radio.checked = True
            self._draw(decision, viewer, verdict and verdict.plays[int(radio.value)].play)

    def _draw(self, decision: Decision, viewer: int, play: Play | None) -> None:
        self.play = play
        self._board.draw(diagram(decision, viewer, play), travel=0)
