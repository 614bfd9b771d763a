"""A warning before a mistake is confirmed, with a play or with the cube."""

from collections.abc import Awaitable

from game.coach import Decision, Mark, Verdict
from game.coach.judge import Judge
from game.coach.puzzles import Puzzle
from game.history.cards import Card
from game.history.progress import Progress
from game.i18n import _
from game.ui.analysis.access import decision_behind, open_question
from game.ui.analysis.reason_words import answer, warning
from game.ui.session.driver import PlayerCommand
from game.ui.session.session import Session
from game.ui.study.open_library import OpenLibrary
from web.board import Board
from web.shell.app import App
from web.shell.dialogs import Modal
from web.shell.dom import element, on_click, update, write
from web.shell.verdict_view import VerdictView
from web.worker import client as worker


class Tutor:
    def __init__(self, app: App, library: OpenLibrary) -> None:
        self._app = app
        self._library = library
        self._dialog = element("tutor-warning")
        self._verdict_view = VerdictView(Board(element("tutor-board")), "tutor-verdict", "tutor-reasons")
        self._modal = Modal[None]("tutor-warning")
        self._hinted: Decision | None = None
        element("tools").append(element("why"))
        on_click("why", self._explain_hint)
        app.hooks.changed.append(self._show_why)

    def offer_reasons(self) -> None:
        """For the hint that has just been asked for, until the player has decided."""
        had_focus, self._hinted = element("hint").matches(":focus"), open_question(self._app.session)
        self._show_why()
        if had_focus:
            element("why").focus()

    def _show_why(self) -> None:
        if self._hinted and self._hinted != open_question(self._app.session):
            self._hinted = None
        update("why", hidden=self._hinted is None)

    async def _explain_hint(self) -> None:
        session, decision = self._app.session, self._hinted
        if not (session and decision and (verdict := await self._judge(Judge(decision, is_hint=True)))):
            return
        if self._hinted != decision or self._dialog.open or not self._app.screens.is_at_table:
            return
        words = _("Hint"), answer(verdict) or _("There is little to choose here.")
        await self._show(verdict, session.driver.name(decision.seat), words, made=False)
        if self._dialog.returnValue == "make" and self._hinted == decision and (play := self._verdict_view.play):
            self._app.table.act(lambda session: session.replace_draft(play.steps))

    async def check(self, session: Session, command: PlayerCommand | None) -> bool:
        """Whether what the player has just chosen is to stand."""
        if not (decision := decision_behind(session, command)):
            return True
        if not (verdict := await self._judge(Judge(decision))):
            return True
        if not self._is_open(session, command, decision):
            return False
        if verdict.mark not in (Mark.BAD, Mark.BLUNDER):
            return True
        choice = await self._warn(verdict, session.driver.name(decision.seat))
        if not self._is_open(session, command, decision):
            return False
        if decision.play and choice in ("retry", "make"):
            better = self._verdict_view.play
            session.replace_draft(better.steps if better and choice == "make" else ())
        return choice == "go-on"

    async def _judge(self, job: Judge) -> Verdict | None:
        self._app.matches.mark_assisted()
        try:
            return await worker.run(job)
        except worker.Unavailable as error:
            self._app.say(str(error))
            return None

    def _show(self, verdict: Verdict, name: str, words: tuple[str, str], *, made: bool) -> Awaitable[None]:
        write("tutor-title", words[0])
        write("tutor-text", words[1])
        element("tutor-figures").open = not (verdict.rival or verdict.cube)  # There is nothing else to show.
        element("tutor-make").hidden = verdict.best is None
        self._dialog.dataset.made = "true" if made else "false"
        self._verdict_view.show(verdict.decision, verdict, name, verdict.decision.seat, made=made)
        self._dialog.returnValue = ""
        return self._modal.ask()

    async def _warn(self, verdict: Verdict, name: str) -> str:
        closing = self._show(verdict, name, warning(verdict), made=True)
        if verdict.mark == Mark.BLUNDER:
            async with self._library.change() as library:
                await library.merge(Progress(cards=(Card(Puzzle.of(verdict.decision).to_json()),)))
        await closing
        return str(self._dialog.returnValue)

    def _is_open(self, session: Session, command: PlayerCommand | None, decision: Decision) -> bool:
        """The player may have resigned, or gone to another place, while the computer thought."""
        is_on_show = self._app.session is session and self._app.screens.is_at_table
        return is_on_show and decision_behind(session, command) == decision
