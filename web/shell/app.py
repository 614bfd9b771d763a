"""The parts of the running page, joined together. Every place is handed this."""

from game.formats.record import Finished
from game.formats.saved.storage import Storage
from game.rules import Terms
from game.ui.session.open_matches import OpenMatches
from game.ui.session.session import Session
from game.ui.shell.settings import Settings
from web.shell.dom import start
from web.shell.features import Features
from web.shell.hooks import Hooks
from web.shell.new_match import NewMatch
from web.shell.notices import say
from web.shell.places import ScreenSwitch
from web.shell.preferences import Preferences
from web.shell.router import Router
from web.shell.storage import LocalShelf
from web.shell.table import Table


class App:
    def __init__(self) -> None:
        self.hooks, self.screens = Hooks(), ScreenSwitch()
        self.storage = Storage(LocalShelf())
        self.matches = OpenMatches(self.storage)
        self.features = Features(lambda main: main.install(self))
        self.table = Table(self.matches, self.hooks, lambda session: start(self.match_ended(session.driver)))
        self.router = Router(self.screens, self.table, self.features, self.hooks)
        self.preferences = Preferences(self.table)
        self.new_match = NewMatch(self.table, self.router, self.preferences)
        # What every place needs.
        self.go, self.show, self.refresh, self.say = self.router.go, self.router.show, self.table.refresh, say

    @property
    def session(self) -> Session | None:
        return self.matches.session

    @property
    def settings(self) -> Settings:
        return self.matches.settings

    async def choose_terms(self, terms: Terms) -> Terms | None:
        """Lets the player change these terms in the set-up panel. None if they would rather not."""
        await self.features.require("games")
        return await self.hooks.choose_terms(terms) if self.hooks.choose_terms else None

    async def match_ended(self, match: Finished) -> None:
        await self.features.require("study")  # It keeps the result.
        for hook in self.hooks.match_ended:
            start(hook(match))
