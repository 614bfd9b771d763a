"""A warning before a mistake is confirmed, with a play or with the cube."""

import asyncio

from game.coach import Decision, Mark, Verdict
from game.coach.judge import Judge
from game.coach.puzzles import Puzzle
from game.history.cards import Card
from game.history.progress import Progress
from game.ui.analysis.access import decision_behind
from game.ui.session.driver import PlayerCommand
from game.ui.session.session import Session
from game.ui.study.open_library import OpenLibrary
from game.ui.study.tutor_words import warning
from web.board import Board
from web.shell.app import App
from web.shell.dom import element, on_close, write
from web.shell.verdict_view import VerdictView
from web.worker import client as worker


class Tutor:
    def __init__(self, app: App, library: OpenLibrary) -> None:
        self._app = app
        self._library = library
        self._dialog = element("tutor-warning")
        self._verdict_view = VerdictView(Board(element("tutor-board")), "tutor-verdict", "tutor-reasons")
        self._answered = asyncio.Event()
        on_close(self._dialog, self._answered.set)

    async def check(self, session: Session, command: PlayerCommand | None) -> bool:
        """Whether what the player has just chosen is to stand."""
        if not (decision := decision_behind(session, command)):
            return True
        self._app.matches.mark_assisted()
        try:
            verdict = await worker.run(Judge(decision))
        except worker.Unavailable as error:
            self._app.say(str(error))
            return True
        if not self._is_open(session, command, decision):
            return False
        if verdict.mark not in (Mark.BAD, Mark.BLUNDER):
            return True
        answer = await self._warn(verdict, session.driver.name(decision.seat))
        if not self._is_open(session, command, decision):
            return False
        if decision.play and answer in ("retry", "make"):
            better = self._verdict_view.play
            session.replace_draft(better.steps if better and answer == "make" else ())
        return answer == "go-on"

    async def _warn(self, verdict: Verdict, name: str) -> str:
        decision = verdict.decision
        title, text = warning(verdict)
        write("tutor-title", title)
        write("tutor-text", text)
        element("tutor-figures").open = False
        element("tutor-make").hidden = decision.play is None
        self._verdict_view.show(decision, verdict, name, decision.seat, made=True)
        self._answered.clear()
        self._dialog.returnValue = ""
        self._dialog.showModal()
        if verdict.mark == Mark.BLUNDER:
            async with self._library.change() as library:
                await library.merge(Progress(cards=(Card(Puzzle.of(decision).to_json()),)))
        await self._answered.wait()
        return str(self._dialog.returnValue)

    def _is_open(self, session: Session, command: PlayerCommand | None, decision: Decision) -> bool:
        """The player may have resigned, or gone to another place, while the computer thought."""
        return (
            self._app.session is session
            and self._app.screens.is_at_table
            and decision_behind(session, command) == decision
        )
