"""Shows a session to the eye, to the ear and to a screen reader."""

from game.i18n import _
from game.table import OpeningThrown, Rolled
from game.ui.board.sounds import of_event
from game.ui.session.playback import TO_TRAVEL
from game.ui.session.session import News, Session
from game.ui.session.view import View, view
from game.ui.session.words import Words
from game.ui.shell.settings import SPEEDS
from web.board import Board, sound
from web.play import confetti, screen
from web.play.move_list import MoveList
from web.play.opponents import Opponents
from web.shell.app import App
from web.shell.dom import element, is_news, on_button
from web.shell.hooks import EndButton, Waiting

OWN_TRAVEL = 0.15  # Seconds. A player's own checker keeps up with their hand.
IN_FLIGHT = 0.75  # The part of a step's time that its checker spends in the air.
NOTHING_WAITS = [Waiting(_("More games"), _("Long nardy, tavla, tavli and others"), "games")]


class Presenter:
    def __init__(self, app: App) -> None:
        self._app = app
        self._opponents = Opponents(app)
        self._move_list = MoveList(app)
        self._board = Board(element("board"), app.table.act)
        self._session: Session | None = None
        self._view: View | None = None
        self._endings: list[EndButton] = []
        on_button("result-actions", lambda index: self._endings[int(index)].run())

    def show(self, news: list[News]) -> None:
        app = self._app
        shown = view(app.session, app.settings)
        self._present(app.session, shown, news)
        self._endings = [button for button in app.hooks.endings if button.offered()] if shown.result else []
        self._move_list.show(app.session, shown.looking_at)
        self._opponents.show(shown)
        screen.show(shown, self._endings, app.storage.warning)
        is_first_screen = app.screens.is_at_table and shown.phase in ("idle", "paused", "match-over")
        waiting = [item for hook in app.hooks.waiting for item in hook()] if is_first_screen else []
        screen.show_waiting(waiting or (NOTHING_WAITS if shown.phase == "idle" and app.hooks.waiting else []))

    def _present(self, session: Session | None, view: View, news: list[News]) -> None:
        before = self._view if session is self._session else None
        self._session, self._view = session, view
        pace = self._board.motion.pace = SPEEDS[self._app.settings.speed]
        if is_news("result", "pace", pace):
            element("result").style.setProperty("--pace", pace)
        self._draw(session, view, before)
        if view.cheer and before and not before.cheer and before.looking_at is None and before.phase != "paused":
            confetti.throw(view.cheer, pace)
        if session:
            for item in news:
                self._tell(session, item)
        is_fresh_roll = view.phase == "move" and news  # The roll was just told.
        if view.prompt and not is_fresh_roll and not (before and before.prompt == view.prompt):
            screen.announce(view.prompt)

    def _draw(self, session: Session | None, view: View, before: View | None) -> None:
        draft = session.draft if session and view.phase == "move" else None
        scene = view.scene._replace(arrows=draft.left_of(self._app.table.arrows)) if draft else view.scene
        if not before or (before.phase == "paused") != (view.phase == "paused"):
            self._board.motion.freeze(view.phase == "paused")
        if not (session and before) or before.scene.dark != scene.dark or before.looking_at != view.looking_at:
            self._board.draw(scene, 0)  # Another match or moment, or the board turned round: nothing has travelled.
        elif session.frame.steps:
            self._board.draw(scene, IN_FLIGHT * TO_TRAVEL * SPEEDS[session.settings.speed])
        else:
            self._board.draw(scene, OWN_TRAVEL)

    def _tell(self, session: Session, news: News) -> None:
        if words := Words(session.driver).news(*news):
            screen.announce(words)
        sound.play(of_event(news.event, session.driver.seats))  # A board sounds its own checkers.
        if isinstance(news.event, OpeningThrown | Rolled):
            for seat in (news.event.seat,) if isinstance(news.event, Rolled) else (0, 1):
                self._board.motion.tumble(session.side_of(seat))
