"""The best plays in one position, or the right cube action."""

import asyncio

from game.coach import Decision
from game.coach.judge import Judge
from game.i18n import _
from game.rules import Play
from web.board import Board
from web.shell.dom import element, on_close, write
from web.shell.verdict_view import VerdictView
from web.worker import client as worker


class Advice:
    def __init__(self) -> None:
        self._dialog = element("advice")
        self._verdict_view = VerdictView(Board(element("advice-board")), "advice-verdict")
        self._closed = asyncio.Event()
        on_close(self._dialog, lambda: self._closed.set())

    async def show(self, title: str, decision: Decision, name: str, *, live: bool) -> tuple[Play | None, bool]:
        """Once it is closed: the play that was in view, and whether the player asked to make it in a `live` match."""
        self._closed.set()
        self._closed = closed = asyncio.Event()
        made = decision.play is not None
        write("advice-title", title)
        write("advice-status", _("Thinking…"))
        element("advice-footer").hidden = not (live and decision.situation.roll)
        element("advice-make").disabled = True
        self._verdict_view.show(decision, None, name, decision.seat, made=made)
        self._dialog.returnValue = ""
        self._dialog.showModal()
        try:
            verdict = await worker.run(Judge(decision))
        except worker.Unavailable as error:
            write("advice-status", str(error))
            return None, False
        if closed.is_set():
            return None, False
        write("advice-status", "")
        element("advice-make").disabled = False
        self._verdict_view.show(decision, verdict, name, decision.seat, made=made)
        await closed.wait()
        return self._verdict_view.play, self._dialog.returnValue == "make"
