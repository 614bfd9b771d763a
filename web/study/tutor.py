"""Help in a running match: the best play on request, and a warning before a mistake is confirmed."""

import asyncio

from game.coach import Decision, Mark, Verdict
from game.coach.judge import Judge
from game.coach.puzzles import Puzzle
from game.formats.notation import notation
from game.history.store import JournalStore
from game.i18n import _
from game.ui.analysis.access import open_question
from game.ui.session.session import Session
from web.shell.app import App
from web.shell.dom import element, on_close, write
from web.study.advice import Advice
from web.worker import client as worker


class Tutor:
    def __init__(self, app: App, store: JournalStore, advice: Advice) -> None:
        self._app = app
        self._store = store
        self._advice = advice
        self._dialog = element("tutor-warning")
        self._answered = asyncio.Event()
        on_close(self._dialog, self._answered.set)

    async def show_best_play(self) -> None:
        session = self._app.session
        if session and (question := open_question(session)):
            self._app.mark_assisted()
            await self._look(session, question)

    async def check(self, session: Session) -> bool:
        """Whether the play that the player has just finished is to stand."""
        question = open_question(session)
        if not (self._app.settings.tutor and question and session.draft):
            return True
        self._app.mark_assisted()
        decision = question._replace(play=session.draft.turn.play)
        try:
            verdict = await worker.run(Judge(decision))
        except worker.Unavailable as error:
            self._app.say(str(error))
            return True
        if verdict.mark not in (Mark.BAD, Mark.BLUNDER) or not self._is_open(session, decision):
            return True
        if verdict.mark == Mark.BLUNDER:
            self._store.change(lambda journal: journal.with_puzzles([Puzzle(decision.kind, decision.situation)]))
        while (answer := await self._warn(verdict)) == "look":
            if await self._look(session, decision):
                return False
        if answer == "retry":
            session.replace_draft(())
        return answer == "go-on"

    async def _warn(self, verdict: Verdict) -> str:
        play = notation(verdict.decision.play.steps) if verdict.decision.play else ""
        text = _("{play} loses {loss} in equity against the best play.").format(play=play, loss=f"{verdict.loss:.3f}")
        write("tutor-title", _("That is a blunder") if verdict.mark == Mark.BLUNDER else _("That is a bad play"))
        write("tutor-text", text)
        self._answered.clear()
        self._dialog.returnValue = ""
        self._dialog.showModal()
        await self._answered.wait()
        return str(self._dialog.returnValue)

    async def _look(self, session: Session, decision: Decision) -> bool:
        """Shows the top plays, and says whether the player made one of them."""
        name = session.driver.name(decision.seat)
        play, is_wanted = await self._advice.show(_("Best play"), decision, name, live=True)
        if not (play and self._is_open(session, decision)):
            return False
        if is_wanted:
            session.replace_draft(play.steps)
        self._app.arrows = () if session.draft and session.draft.steps else play.steps
        self._app.refresh()
        return is_wanted

    def _is_open(self, session: Session, decision: Decision) -> bool:
        return self._app.session is session and open_question(session) == decision._replace(play=None)
