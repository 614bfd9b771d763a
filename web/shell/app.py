"""The running page: it gives a session its time, draws it, and is what a feature is handed."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import ModuleType
from typing import Any

from game.formats.storage import Storage
from game.i18n import _
from game.rules import Situation, Step
from game.table import MatchEnded
from game.ui.session.driver import Bookmark, Driver
from game.ui.session.local import LocalDriver
from game.ui.session.open_matches import OpenMatches
from game.ui.session.session import Session
from game.ui.session.view import view
from game.ui.settings import Settings
from web.play.opponent import let_computer_decide
from web.play.presenter import Presenter
from web.play.screen import Screen
from web.shell import dialogs, features
from web.shell.dialogs import Choice
from web.shell.dom import start
from web.shell.hooks import Hooks
from web.shell.storage import LocalShelf
from web.worker import client as computer

FEATURES = ("dicepad", "coach", "friend", "more")


class App:
    def __init__(self) -> None:
        self.hooks = Hooks()
        self.storage = Storage(LocalShelf())
        self.matches = OpenMatches(self.storage)
        self.screen = Screen()
        self.say = self.screen.say
        self._presenter = Presenter(self.screen, self)
        self._installed: set[str] = set()
        self._timed: tuple[Session, asyncio.TimerHandle] | None = None
        self._thinking: Session | None = None

    @property
    def session(self) -> Session | None:
        return self.matches.session

    @property
    def settings(self) -> Settings:
        return self.matches.settings

    def open(self, driver: Driver, progress: Bookmark | None = None) -> None:
        """Shows a match from elsewhere. The saved one waits, paused, for `close`."""
        self.matches.open(driver, progress)
        self.refresh()

    def close(self) -> None:
        self.matches.close()
        self.refresh()

    async def play(self, make: Callable[[], LocalDriver]) -> bool:
        """Starts a match in the page, unless the player would rather keep the one that it replaces."""
        self.matches.catch_up()
        if self.matches.local and self.matches.local.is_running and not await self._may_replace_match():
            return False
        self.matches.start(make())
        self.refresh()
        start(computer.start())  # After a quick first tap, it has yet to be loaded.
        return True

    async def play_from(self, situation: Situation) -> bool:
        """Plays the computer from a position. Raises GameError if no game can start there."""
        driver = LocalDriver.from_position(situation, self.settings.level)
        return await self.play(lambda: driver)

    def mark_assisted(self) -> None:
        if self.session and isinstance(self.session.driver, LocalDriver):
            self.session.driver.assisted = True
            self.matches.keep()

    def show_arrows(self, steps: Iterable[Step]) -> None:
        """Draws a play on the board, until the turn is over."""
        self._presenter.point_out(self.session, steps)
        self.refresh()

    def change_settings(self, **changes: Any) -> None:
        self.matches.change(**changes)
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
        with suppress(features.LoadError):
            for name in FEATURES:
                await self._install(name)

    def act(self, action: Callable[[Session], str | None]) -> None:
        """Does something for the player, and says why if it cannot be done."""
        self.matches.yield_to_other_tab()
        if session := self.session:
            self.say("")
            if refusal := action(session):
                self.say(refusal)
            self.refresh()

    def tap(self, place: int | None) -> None:
        self.act(lambda session: session.tap(place))

    def lift(self, place: int) -> None:
        self.act(lambda session: session.lift(place))

    def drop(self, place: int | None) -> None:
        self.act(lambda session: session.drop(place))

    def refresh(self) -> None:
        """Lets all happen that can happen now, saves, and draws. Call it after any change."""
        self.matches.yield_to_other_tab()
        session = self.session
        news = session.advance() if session else []
        self.matches.keep()
        self._keep_time(session)
        shown = view(session, self.settings)
        self._presenter.show(session, shown, news)
        endings = [entry for entry in self.hooks.endings if entry.offered()] if shown.result else []
        self.screen.show(shown, endings, self.storage.warning)
        if session:
            if any(isinstance(item.event, MatchEnded) for item in news):
                start(self._tell_of_match_end(session))
            self._wake_computer(session)
        for hook in self.hooks.changed:
            hook()

    async def _may_replace_match(self) -> bool:
        """From a friend's table, this is also the way back to the saved match."""
        choices = [Choice(_("Start a new match"), "danger")]
        text = _("The match that you are playing will be lost.")
        if self.session is not self.matches.local:
            choices.append(Choice(_("Go back to it"), "primary"))
            text = _("You have an unfinished match on this device, which would be lost.")
        choice = await dialogs.ask(_("Start a new match?"), text, *choices)
        if choice == 1:
            self.matches.close()
        self.refresh()
        return choice == 0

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

    async def _tell_of_match_end(self, session: Session) -> None:
        await self.install_features()
        for hook in self.hooks.match_ended:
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
        except Exception:
            session.paused = True
            self.say(_("The computer could not decide. Resume to try again."))
            raise
        finally:
            if self._thinking is session:
                self._thinking = None
            self.refresh()
