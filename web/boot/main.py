"""Starts the page."""

import asyncio
from typing import Any

import js

from game.formats.saved.storage import PREFIX
from game.i18n import _
from game.ui.session.open_matches import SETTINGS_KEY
from web.play import main as play
from web.shell.app import App
from web.shell.dom import listen, start
from web.shell.second_tap import SecondTapGuard

SETTLING_SECONDS = 0.5  # The first screen has the processor to itself for this long.


async def main() -> None:
    app = App()
    SecondTapGuard()
    play.install(app)
    listen(js.window, "storage", lambda event: _heed_other_tab(app, event))
    listen(js.window, "hashchange", lambda _event: app.router.follow_address())
    app.preferences.show()
    await app.router.follow_address()
    asyncio.get_event_loop().call_later(SETTLING_SECONDS, lambda: start(app.features.install_unasked(then=app.refresh)))


def _heed_other_tab(app: App, event: Any) -> None:
    if event.key == PREFIX + SETTINGS_KEY:
        app.matches.reload_settings()
        app.preferences.show()
    elif app.matches.yield_to_other_tab():
        app.refresh()
        app.say(_("The match is now being played in another tab."))
    elif app.matches.is_elsewhere and not (app.matches.local and app.matches.local.is_running):
        app.matches.catch_up()
        app.refresh()
