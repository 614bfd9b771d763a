"""Keeps a match going: it gives each frame its time, and asks the worker for the computer's decisions."""

import asyncio
from collections.abc import Callable

from game.ai.jobs import ComputerTurn
from game.i18n import _
from game.ui.session.session import Session
from web.shell.dom import start
from web.worker import client as worker


class Runner:
    def __init__(self, refresh: Callable[[], None], say: Callable[[str], None]) -> None:
        self._refresh, self._say = refresh, say
        self._timed: tuple[Session, asyncio.TimerHandle] | None = None
        self._thinking: Session | None = None

    def follow(self, session: Session | None) -> None:
        """Starts whatever the session on show is waiting for."""
        self._keep_time(session)
        if session:
            self._wake_computer(session)

    def _keep_time(self, session: Session | None) -> None:
        holding = session if session and session.hold and not session.paused else None
        if self._timed and self._timed[0] is not holding:
            self._timed[1].cancel()
            self._timed = None
        if holding and not self._timed:
            self._timed = holding, asyncio.get_event_loop().call_later(holding.hold, self._release, holding)

    def _release(self, session: Session) -> None:
        self._timed = None
        session.release()
        self._refresh()

    def _wake_computer(self, session: Session) -> None:
        if not (session.paused or self._thinking is session) and (turn := session.driver.computer_turn):
            self._thinking = session
            start(self._think(session, turn))

    async def _think(self, session: Session, turn: ComputerTurn) -> None:
        """An answer that comes after a Pause or a resignation is dropped. Asked again, the computer gives the same."""
        try:
            command = await worker.run(turn)
            if session.driver.computer_turn == turn and not session.paused:
                session.driver.computer_decided(command)
        except worker.Unavailable as error:
            session.paused = True
            self._say(str(error))
        except Exception:
            session.paused = True
            self._say(_("The computer could not decide. Resume to try again."))
            raise
        finally:
            if self._thinking is session:
                self._thinking = None
            self._refresh()
