"""The running page: it gives a session its time, draws it, and is what a feature is handed."""

import asyncio
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

from game.rules import Situation, Step
from game.table import GameEnded, MatchEnded, OpeningThrown, Rolled
from game.ui.driver import Driver, Progress
from game.ui.frames import TO_TRAVEL
from game.ui.i18n import _
from game.ui.lobby import Lobby
from game.ui.local import LocalDriver
from game.ui.scene import Move
from game.ui.session import News, Session
from game.ui.settings import SPEEDS, Settings
from game.ui.storage import Storage
from game.ui.view import View, view
from game.ui.words import Words
from web import computer, dialogs, features, sound
from web.board import Board
from web.dom import element, start
from web.hooks import Hooks
from web.opponent import let_computer_decide
from web.screen import Screen
from web.storage import LocalShelf

FEATURES = ("dicepad", "friend", "coach", "more")
OWN_TRAVEL = 0.15  # Seconds. A player's own checker keeps up with their hand.


class App:
    def __init__(self) -> None:
        self.hooks = Hooks()
        self.storage = Storage(LocalShelf())
        self.lobby = Lobby(self.storage)
        self.screen = Screen()
        self.say = self.screen.say
        self._board = Board(element("board"), self)
        self._installed: set[str] = set()
        self._timed: tuple[Session, asyncio.TimerHandle] | None = None
        self._thinking: Session | None = None
        self._drawn: tuple[Session | None, View] | None = None
        self._arrows: tuple[object, tuple[Move, ...]] = (None, ())

    @property
    def session(self) -> Session | None:
        return self.lobby.session

    @property
    def settings(self) -> Settings:
        return self.lobby.settings

    def open(self, driver: Driver, progress: Progress | None = None) -> None:
        """Shows a match from elsewhere. The saved one waits, paused, for `close`."""
        self.lobby.open(driver, progress)
        self.refresh()

    def close(self) -> None:
        self.lobby.close()
        self.refresh()

    async def play(self, make: Callable[[], LocalDriver]) -> bool:
        """Starts a match in the page, unless the player would rather keep the one that it replaces."""
        self.lobby.catch_up()
        if self.lobby.local and self.lobby.local.is_running:
            question = _("Start a new match?"), _("The match that you are playing will be lost.")
            if not await dialogs.confirm(*question, _("Start a new match"), "danger"):
                return False
        self.lobby.start(make())
        self.refresh()
        return True

    async def play_from(self, situation: Situation) -> bool:
        """Plays the computer from a position. Raises GameError if no game can start there."""
        driver = LocalDriver.from_position(situation, self.settings.level)
        return await self.play(lambda: driver)

    def mark_assisted(self) -> None:
        if self.session and isinstance(self.session.driver, LocalDriver):
            self.session.driver.assisted = True
            self.lobby.keep()

    def show_arrows(self, steps: Iterable[Step]) -> None:
        """Draws a play on the board, until the turn is over."""
        self._arrows = self._turn_key(), tuple(Move("mine", step.start, step.end) for step in steps)
        self.refresh()

    def change_settings(self, **changes: Any) -> None:
        self.lobby.change(**changes)
        self.settings_changed()

    def settings_changed(self) -> None:
        for hook in self.hooks.settings_changed:
            hook()
        self.refresh()

    async def feature(self, name: str) -> ModuleType | None:
        """The feature, installed. If it cannot be loaded, the player is told."""
        try:
            return await self._install(name)
        except features.LoadError as error:
            self.say(str(error))
            return None

    async def install_features(self) -> None:
        """In the background, so a failure waits to be told until the feature is asked for."""
        for name in FEATURES:
            try:
                await self._install(name)
            except (features.LoadError, ModuleNotFoundError):
                continue

    def act(self, action: Callable[[Session], str | None]) -> None:
        """Does something for the player, and says why if it cannot be done."""
        self.lobby.yield_to_other_tab()
        if session := self.session:
            self.say(action(session) or "")
            self.refresh()

    def enter_die(self, die: int) -> None:
        self.act(lambda session: session.enter(die))
        if self.session and self.session.entered:
            self.screen.announce(", ".join(map(str, self.session.entered)))

    def tap(self, place: int | None) -> None:
        self.act(lambda session: session.tap(place))

    def lift(self, place: int) -> None:
        self.act(lambda session: session.lift(place))

    def drop(self, place: int | None) -> None:
        self.act(lambda session: session.drop(place))

    def refresh(self) -> None:
        """Lets all happen that can happen now, saves, and draws. Call it after any change."""
        self.lobby.yield_to_other_tab()
        session = self.session
        news = session.advance() if session else []
        self.lobby.keep()
        self._keep_time(session)
        self._draw(session)
        if session:
            for item in news:
                self._tell(session, item)
            self._wake_computer(session)
        for hook in self.hooks.changed:
            hook()

    async def _install(self, name: str) -> ModuleType:
        module = await features.load(name)
        if name not in self._installed and hasattr(module, "install"):
            self._installed.add(name)
            module.install(self)
        return module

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

    def _turn_key(self) -> object:
        return self.session and (self.session, self.session.progress.events)

    def _draw(self, session: Session | None) -> None:
        shown, before = view(session, self.settings), self._drawn
        self._drawn = session, shown
        scene = shown.scene._replace(arrows=self._arrows[1]) if self._arrows[0] == self._turn_key() else shown.scene
        travel = 0.75 * TO_TRAVEL * SPEEDS[self.settings.speed] if session and session.frame.steps else OWN_TRAVEL
        is_same_board = before and before[0] is session and before[1].scene.dark == scene.dark
        if before and (before[1].phase == "paused") != (shown.phase == "paused"):
            self._board.pause() if shown.phase == "paused" else self._board.resume()
        self._board.draw(scene, travel if is_same_board else 0)
        endings = [entry for entry in self.hooks.endings if entry.offered()] if shown.result else []
        self.screen.show(shown, endings, self.storage.warning)
        if shown.result and not (before and before[1].result):
            self.screen.announce(". ".join(shown.result))

    def _tell(self, session: Session, news: News) -> None:
        if words := Words(session.driver).news(*news):
            self.screen.announce(words)
        match news.event:
            case OpeningThrown() | Rolled() as event:
                for seat in (event.seat,) if isinstance(event, Rolled) else (0, 1):
                    self._board.throw("mine" if seat == session.seat else "theirs")
                if self.settings.sound:
                    sound.rattle()
            case GameEnded():
                start(self._tell_features(self.hooks.game_ended, session))
            case MatchEnded():
                start(self._tell_features(self.hooks.match_ended, session))

    async def _tell_features(self, hooks: list[Callable[[Session], object]], session: Session) -> None:
        await self.install_features()
        for hook in hooks:
            start(hook(session))

    def _wake_computer(self, session: Session) -> None:
        driver = session.driver
        is_busy = session.paused or self._thinking is session
        if not is_busy and isinstance(driver, LocalDriver) and driver.level and driver.computer_must_decide:
            self._thinking = session
            start(self._think(session, driver, driver.level))

    async def _think(self, session: Session, driver: LocalDriver, level: str) -> None:
        try:
            await let_computer_decide(session, driver, level)
        except computer.Unavailable as error:
            session.paused = True
            self.say(str(error))
        finally:
            if self._thinking is session:
                self._thinking = None
        self.refresh()
