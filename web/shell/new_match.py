"""Starts a match in the page, unless the player would rather keep the one that it replaces."""

from typing import Any

from game.i18n import _
from game.rules import Situation
from game.ui.session.local import LocalDriver
from web.shell import dialogs
from web.shell.dialogs import Choice
from web.shell.dom import start
from web.shell.preferences import Preferences
from web.shell.router import Router
from web.shell.table import Table
from web.worker import client as worker


class NewMatch:
    """Each way to start says whether the match did."""

    def __init__(self, table: Table, router: Router, preferences: Preferences) -> None:
        self._table, self._matches, self._router, self._preferences = table, table.matches, router, preferences

    async def against_computer(self, **choices: Any) -> bool:
        """`choices` are settings, such as terms or a level. They are saved only if the match starts."""
        chosen = self._matches.settings._replace(**choices)
        return await self._start(LocalDriver.new(chosen.terms, chosen.level, by_hand=chosen.by_hand), **choices)

    async def on_one_device(self, **choices: Any) -> bool:
        chosen = self._matches.settings._replace(**choices)
        return await self._start(LocalDriver.new(chosen.terms, None, by_hand=chosen.by_hand), **choices)

    async def from_position(self, situation: Situation, *, doubled: bool = False) -> bool:
        """Against the computer. Raises GameError if no game can start there."""
        return await self._start(LocalDriver.from_position(situation, self._matches.settings.level, doubled=doubled))

    async def _start(self, driver: LocalDriver, **choices: Any) -> bool:
        self._matches.catch_up()
        if self._matches.local and self._matches.local.is_running and not await self._may_replace_match():
            return False
        self._matches.start(driver)
        self._table.arrows = ()
        if choices:
            self._preferences.change(**choices)
        self._router.go("")
        start(worker.start())  # After a quick first tap, it has yet to be loaded.
        return True

    async def _may_replace_match(self) -> bool:
        """From a friend's table or another place, this is also the way back to the saved match."""
        choices = [Choice(_("Start a new match"), "danger")]
        text = _("The match that you are playing will be lost.")
        if self._matches.session is not self._matches.local or not self._router.screens.is_at_table:
            choices.append(Choice(_("Go back to it"), "primary"))
            text = _("You have an unfinished match on this device, which would be lost.")
        choice = await dialogs.ask(_("Start a new match?"), text, *choices)
        if choice == 1:
            self._router.go("")
        self._table.refresh()
        return choice == 0
