"""A board with a verdict beside it. Picking one of the listed plays, or the worst reply, draws it."""

import asyncio
from contextlib import suppress
from typing import Any

from game.coach import Decision, Verdict
from game.coach.judge import Explain
from game.rules import Play
from game.ui.analysis.diagrams import diagram, reply_diagram
from game.ui.analysis.verdict_panel import first_shown, panel, reason_list
from web.board import Board
from web.shell.dom import element, listen
from web.worker import client as worker


class VerdictView:
    def __init__(self, board: Board, panel_id: str, reasons_id: str | None = None) -> None:
        """The reasons stand in the panel, unless they are given a place of their own."""
        self.play: Play | None = None  # The one that is picked.
        self._board = board
        self._panel = element(panel_id)
        self._reasons = element(reasons_id or panel_id)
        self._shown: tuple[Decision, Verdict | None, int] | None = None
        self._explaining: asyncio.Task[None] | None = None
        listen(self._panel, "click", self._pick)
        if reasons_id:
            listen(self._reasons, "click", self._pick)

    def show(
        self, decision: Decision, verdict: Verdict | None, name: str, viewer: int, *, made: bool, is_own: bool = True
    ) -> None:
        """Reasons that the verdict lacks are worked out, and follow."""
        self._shown, self._is_own = (decision, verdict, viewer), is_own
        self._panel.dataset.viewer = viewer
        self._panel.innerHTML = panel(decision, verdict, name, made=made, is_own=is_own)
        if self._reasons.id != self._panel.id:
            self._reasons.replaceChildren(self._panel.querySelector(".reasons ul") or "")
        self.play = first_shown(decision, verdict)
        self._draw(with_reply=False)
        if verdict and verdict.reasons is None and not self._explaining:
            self._explaining = asyncio.create_task(self._explain())

    async def _explain(self) -> None:
        """One at a time, so that stepping quickly through a review leaves no queue behind."""
        with suppress(worker.Unavailable):  # The figures stand without their reasons.
            while (shown := self._shown) and shown[1] and (waiting := self._reasons.querySelector("ul[aria-busy]")):
                verdict = await worker.run(Explain(shown[1]))
                if self._shown is shown:
                    self._shown = shown[0], verdict, shown[2]
                    waiting.outerHTML = reason_list(verdict, is_own=self._is_own)
        self._explaining = None

    def _pick(self, event: Any) -> None:
        """The whole row is the target. A radio that the arrow keys reach is clicked too."""
        line, verdict = event.target.closest("tr"), self._shown and self._shown[1]
        if button := event.target.closest(".reply"):
            self._draw(with_reply=button.getAttribute("aria-pressed") == "false")
        elif verdict and (radio := line and line.querySelector("input")):
            radio.checked = True
            self.play = verdict.plays[int(radio.value)].play
            self._draw(with_reply=False)

    def _draw(self, *, with_reply: bool) -> None:
        assert self._shown
        decision, verdict, viewer = self._shown
        if button := self._reasons.querySelector(".reply"):
            button.setAttribute("aria-pressed", "true" if with_reply else "false")
        scene = reply_diagram(verdict, viewer) if verdict and with_reply else diagram(decision, viewer, self.play)
        self._board.draw(scene, travel=0)
