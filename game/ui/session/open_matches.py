"""Which match is on the screen: the saved one, a guest from elsewhere such as a friend's, or none."""

from typing import Any

from game.formats.saved.bookmark import Bookmark
from game.formats.saved.storage import Storage
from game.i18n import language
from game.rules.terms import GAMES
from game.ui.games.gallery import own_game
from game.ui.session.driver import Driver
from game.ui.session.local import LocalDriver
from game.ui.session.saved_match import SavedMatch
from game.ui.session.session import Session
from game.ui.shell import settings
from game.ui.shell.settings import Settings

SETTINGS_KEY = "settings"


class OpenMatches:
    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        stored = self._stored_settings()
        self.settings = stored or Settings(GAMES[own_game(language())])
        self.local: Session | None = None
        self._guest: Session | None = None
        self._saved_match = SavedMatch(storage)
        self._load()
        if self.local and not stored:  # The last game played, whatever the language.
            self._adopt(self.settings._replace(terms=self.local.match.terms))

    @property
    def session(self) -> Session | None:
        return self._guest or self.local

    @property
    def is_elsewhere(self) -> bool:
        """Whether another tab has played on since this one last did."""
        return self._saved_match.is_taken

    def start(self, driver: LocalDriver) -> None:
        """Replaces the saved match."""
        self._guest = None
        self._saved_match.claim()
        self._seat(driver, Bookmark())

    def open(self, driver: Driver, bookmark: Bookmark | None = None) -> None:
        """Shows another match, and leaves the saved one as it is."""
        self._pause_local()
        self._guest = Session(driver, self.settings, bookmark)

    def close(self) -> None:
        self._guest = None
        self.catch_up()

    def pause(self) -> None:
        if not self._guest:
            self._pause_local()

    def resume(self) -> None:
        """Plays on from wherever the match now stands, and takes it from any other tab."""
        self.catch_up()
        if self.local and not self._guest:
            self._saved_match.claim()
            self.local.paused = False

    def take_back(self) -> None:
        driver = self.session and self.session.driver
        if isinstance(driver, LocalDriver) and driver.can_take_back and not self.is_elsewhere:
            earlier = driver.taken_back()
            self._seat(earlier, Bookmark(len(earlier.match.events))).leave_turn_to_player()

    def put_away(self) -> None:
        """Forgets the saved match if it is over, so that the first screen shows again."""
        if self.local and self.local is self.session and not self.local.is_running:
            self._saved_match.forget()
            self.local = None

    def catch_up(self) -> None:
        """Takes in, paused, what another tab has saved."""
        if self._saved_match.is_taken:
            self._load()

    def keep(self) -> None:
        if session := self.session:
            session.driver.keep(session.bookmark)

    def mark_assisted(self) -> None:
        if session := self.session:
            session.driver.assisted = True
            self.keep()

    def yield_to_other_tab(self) -> bool:
        """Pauses if another tab has taken the match, and says whether it did."""
        local = self.local
        is_lost = local is not None and local.is_running and not local.paused and self._saved_match.is_taken
        if is_lost:
            self._pause_local()
        return is_lost

    def change(self, **changes: Any) -> None:
        self._adopt(self.settings._replace(**changes))
        self.storage.save(SETTINGS_KEY, self.settings.to_json())

    def reload_settings(self) -> None:
        self._adopt(self._stored_settings() or self.settings)

    def _stored_settings(self) -> Settings | None:
        return self.storage.load(SETTINGS_KEY, settings.VERSION, Settings.from_json)

    def _adopt(self, chosen: Settings) -> None:
        self.settings = chosen
        for session in filter(None, (self.local, self._guest)):
            session.settings = chosen

    def _load(self) -> None:
        if saved := self._saved_match.load():
            self._seat(*saved)
            self._pause_local()

    def _seat(self, driver: LocalDriver, bookmark: Bookmark) -> Session:
        driver.on_keep = lambda bookmark: self._saved_match.save(driver, bookmark)
        self.local = Session(driver, self.settings, bookmark)
        return self.local

    def _pause_local(self) -> None:
        if self.local and self.local.phase != "match-over":
            self.local.deselect()
            self.local.paused = True
