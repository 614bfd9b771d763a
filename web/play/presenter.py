"""Shows a session to the eye, to the ear and to a screen reader."""

from game.table import OpeningThrown, Rolled
from game.ui.board.scene import Journey
from game.ui.session.playback import TO_TRAVEL
from game.ui.session.session import News, Session
from game.ui.session.view import View, view
from game.ui.session.words import Words
from game.ui.settings import SPEEDS
from web.board import Board, sound
from web.play.screen import Screen
from web.shell.app import App
from web.shell.dom import element

OWN_TRAVEL = 0.15  # Seconds. A player's own checker keeps up with their hand.
IN_FLIGHT = 0.75  # The part of a step's time that its checker spends in the air.


class Presenter:
    def __init__(self, app: App) -> None:
        self.screen = Screen()
        self._app = app
        self._board = Board(element("board"), app)
        self._session: Session | None = None
        self._view: View | None = None

    def show(self, news: list[News]) -> None:
        app = self._app
        shown = view(app.session, app.settings)
        self._present(app.session, shown, news)
        endings = [button for button in app.hooks.endings if button.offered()] if shown.result else []
        self.screen.show(shown, endings, app.storage.warning)

    def _present(self, session: Session | None, view: View, news: list[News]) -> None:
        before = self._view if session is self._session else None
        self._session, self._view = session, view
        self._draw(session, view, before)
        if session:
            for item in news:
                self._tell(session, item)
        is_fresh_roll = view.phase == "move" and news  # The roll was just told.
        if view.prompt and not is_fresh_roll and not (before and before.prompt == view.prompt):
            self.screen.announce(view.prompt)

    def _draw(self, session: Session | None, view: View, before: View | None) -> None:
        scene = view.scene._replace(arrows=tuple(Journey("mine", step.start, step.end) for step in self._app.arrows))
        if not before or (before.phase == "paused") != (view.phase == "paused"):
            self._board.pause() if view.phase == "paused" else self._board.resume()
        if not (session and before) or before.scene.dark != scene.dark:
            self._board.draw(scene, 0)  # Another match, or the board has turned round: nothing has travelled.
        elif session.frame.steps:
            self._board.draw(scene, IN_FLIGHT * TO_TRAVEL * SPEEDS[session.settings.speed])
        else:
            self._board.draw(scene, OWN_TRAVEL)

    def _tell(self, session: Session, news: News) -> None:
        if words := Words(session.driver).news(*news):
            self.screen.announce(words)
        if isinstance(news.event, OpeningThrown | Rolled):
            for seat in (news.event.seat,) if isinstance(news.event, Rolled) else (0, 1):
                self._board.throw("mine" if seat == session.seat else "theirs")
            if session.settings.sound:
                sound.rattle()
