"""The running page: the match on show, the place in view and the settings. Every place is handed this."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from types import ModuleType
from typing import Any

from game.formats.saved.bookmark import Bookmark
from game.formats.saved.storage import Storage
from game.i18n import _
from game.rules import Situation, Step, Terms
from game.ui.session.driver import Driver
from game.ui.session.local import LocalDriver
from game.ui.session.open_matches import OpenMatches
from game.ui.session.session import Session
from game.ui.shell.settings import Settings
from web.shell import dialogs, features, places
from web.shell.dialogs import Choice
from web.shell.dom import close_all, element, listen, start, update, value_property
from web.shell.hooks import Hooks
from web.shell.places import TABLE, ScreenSwitch
from web.shell.runner import Runner
from web.shell.storage import LocalShelf
from web.worker import client as worker

FEATURES = ("settings", "friend", "study", "learn", "games", "club")  # Installed unasked, since they add to the table.
NOTICE_SECONDS = 3.5


class App:
    def __init__(self) -> None:
        self.hooks = Hooks()
        self.storage = Storage(LocalShelf())
        self.matches = OpenMatches(self.storage)
        self.arrows: tuple[Step, ...] = ()  # A play to draw on the board, until the turn is over.
        self.screens = ScreenSwitch()
        self._table_address = ""
        self._left: Session | None = None  # It was paused only because the player went to another place.
        self._ended: Session | None = None
        self._notice_timer: asyncio.TimerHandle | None = None
        self._installed: set[str] = set()
        self._runner = Runner(self.refresh, self.say)

    @property
    def session(self) -> Session | None:
        return self.matches.session

    @property
    def settings(self) -> Settings:
        return self.matches.settings

    @property
    def is_at_table(self) -> bool:
        return self.screens.shown == TABLE

    def go(self, address: str, *, replace: bool = False) -> None:
        places.write_address(address, replace=replace)
        start(self.follow_address(), at_once=True)

    def set_address(self, address: str) -> None:
        """Renames the place on show, and adds nothing to the history."""
        places.write_address(address, replace=True)
        if self.is_at_table:
            self._table_address = address

    async def follow_address(self) -> None:
        address = places.current()
        word = places.first_word(address)
        close_all()
        if word not in places.FOLDERS:
            self.matches.close()
            self.show(TABLE)
            if address:
                self.say(_("This link is not one that the game knows. It may have been cut short."))
        elif await self.feature(places.FOLDERS[word]) and address == places.current():
            start(self.hooks.places[word](address), at_once=True)

    def show(self, screen: str) -> None:
        """Shows the element with this id. The match in the page waits while the player is anywhere else."""
        session = self.session
        if screen == TABLE:
            self._table_address = places.current()
            if session and session is self._left and not self.matches.is_elsewhere:
                self.matches.resume()
            self._left = None
        elif self.is_at_table and session and not session.paused:
            self._left = session
            self.matches.pause()
        self.screens.show(screen)
        is_away = screen != TABLE and session is not None and session.is_running
        update("to-table", hidden=not is_away, href=f"#{self._table_address}")
        self.refresh()

    def say(self, text: str) -> None:
        """A brief notice. An empty one clears the last."""
        if self._notice_timer:
            self._notice_timer.cancel()
        update("notice", textContent=text * self.is_at_table)
        update("toast", textContent=text * (not self.is_at_table))
        self._notice_timer = asyncio.get_event_loop().call_later(NOTICE_SECONDS, self.say, "") if text else None

    def open(self, driver: Driver, bookmark: Bookmark | None = None) -> None:
        """Shows a match from elsewhere. The saved one waits, paused, for `close`."""
        self.matches.open(driver, bookmark)
        self.arrows = ()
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
        self.arrows = ()
        self.go("")
        start(worker.start())  # After a quick first tap, it has yet to be loaded.
        return True

    async def play_computer(self) -> None:
        await self.play(
            lambda: LocalDriver.new(self.settings.terms, self.settings.level, by_hand=self.settings.by_hand)
        )

    async def play_on_one_device(self) -> None:
        await self.play(lambda: LocalDriver.new(self.settings.terms, None, by_hand=self.settings.by_hand))

    async def play_from(self, situation: Situation) -> bool:
        """Plays the computer from a position. Raises GameError if no game can start there."""
        driver = LocalDriver.from_position(situation, self.settings.level)
        return await self.play(lambda: driver)

    async def choose_terms(self, terms: Terms) -> Terms | None:
        """Lets the player change these terms in the set-up panel. None if they would rather not."""
        await self.feature("games")
        return await self.hooks.choose_terms(terms) if self.hooks.choose_terms else None

    def mark_assisted(self) -> None:
        if self.session:
            self.session.driver.assisted = True
            self.matches.keep()

    def bind_settings(self, fields: Mapping[str, str]) -> None:
        """Keeps each control, named by its id, and its field of the settings the same."""

        def show() -> None:
            for name, field in fields.items():
                setattr(element(name), value_property(element(name)), getattr(self.settings, field))

        def choose(event: Any) -> None:
            self.change_settings(**{fields[event.target.id]: getattr(event.target, value_property(event.target))})

        for name in fields:
            listen(element(name), "change", choose)
        self.hooks.settings_changed.append(show)
        show()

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
        self.refresh()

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
        self._runner.follow(session)
        if news:
            self.arrows = ()
        self.hooks.draw(news)
        if session and not session.is_running and session is not self._ended:  # However late the end is shown.
            self._ended = session
            start(self._tell_of_match_end(session))
        for hook in self.hooks.changed:
            hook()

    async def _may_replace_match(self) -> bool:
        """From a friend's table or another place, this is also the way back to the saved match."""
        choices = [Choice(_("Start a new match"), "danger")]
        text = _("The match that you are playing will be lost.")
        if self.session is not self.matches.local or not self.is_at_table:
            choices.append(Choice(_("Go back to it"), "primary"))
            text = _("You have an unfinished match on this device, which would be lost.")
        choice = await dialogs.ask(_("Start a new match?"), text, *choices)
        if choice == 1:
            self.go("")
        self.refresh()
        return choice == 0

    async def _install(self, name: str) -> ModuleType:
        module = await features.load(name)
        if name not in self._installed and hasattr(module, "install"):
            self._installed.add(name)
            module.install(self)
        return module

    async def _tell_of_match_end(self, session: Session) -> None:
        await self.feature("study")
        for hook in self.hooks.match_ended:
            start(hook(session))
