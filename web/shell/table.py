"""Runs the match on show: it takes the player's actions and the computer's, gives each frame its time, and saves."""

import asyncio
from collections.abc import Callable

from game.ai.jobs import ComputerTurn
from game.formats.saved.bookmark import Bookmark
from game.i18n import _
from game.rules import Step
from game.ui.session.driver import Driver
from game.ui.session.open_matches import OpenMatches
from game.ui.session.session import Session
from web.shell.dom import start
from web.shell.hooks import Hooks
from web.shell.notices import say
from web.worker import client as worker


class Table:
    def __init__(self, matches: OpenMatches, hooks: Hooks, on_end: Callable[[Session], None]) -> None:
        self.matches, self._hooks, self._on_end = matches, hooks, on_end
        self.arrows: tuple[Step, ...] = ()  # A play to draw on the board, until the turn is over.
        self._ended: Session | None = None
        self._timed: tuple[Session, asyncio.TimerHandle] | None = None
        self._thinking: Session | None = None

    def open(self, driver: Driver, bookmark: Bookmark | None = None) -> None:
        """Shows a match from elsewhere. The saved one waits, paused, for `close`."""
        self.matches.open(driver, bookmark)
        self.arrows = ()
        self.refresh()

    def close(self) -> None:
        self.matches.close()
        self.refresh()

    def act(self, action: Callable[[Session], str | None]) -> None:
        """Does something for the player, and says why if it cannot be done."""
        self.matches.yield_to_other_tab()
        if session := self.matches.session:
            say("")
            if refusal := action(session):
                say(refusal)
            self.refresh()

    def refresh(self) -> None:
        """Lets all happen that can happen now, saves, and draws. Call it after any change."""
        self.matches.yield_to_other_tab()
        session = self.matches.session
        news = session.advance() if session else []
        self.matches.keep()
        self._keep_time(session)
        if session and not (session.paused or self._thinking is session) and (turn := session.driver.computer_turn):
            self._thinking = session
            start(self._think(session, turn))
        if news:
            self.arrows = ()
        self._hooks.draw(news)
        if session and not session.is_running and session is not self._ended:  # However late the end is shown.
            self._ended = session
            self._on_end(session)
        for hook in self._hooks.changed:
            hook()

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
        self.refresh()

    async def _think(self, session: Session, turn: ComputerTurn) -> None:
        """An answer that comes after a Pause or a resignation is dropped. Asked again, the computer gives the same."""
        try:
            command = await worker.run(turn)
            if session.driver.computer_turn == turn and not session.paused:
                session.driver.computer_decided(command)
        except worker.Unavailable as error:
            session.paused = True
            say(str(error))
        except Exception:
            session.paused = True
            say(_("The computer could not decide. Resume to try again."))
            raise
        finally:
            if self._thinking is session:
                self._thinking = None
            self.refresh()
