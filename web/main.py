"""Starts the page."""

import asyncio
from typing import Any

import js

from game.i18n import _
from game.ui.lobby import SETTINGS_KEY
from game.ui.storage import PREFIX
from web import controls
from web.app import App
from web.dom import listen, start
from web.keys import Keys

LINKED_FEATURES = ("friend", "coach")
SETTLING_SECONDS = 0.5  # The first screen has the processor to itself for this long.


async def main() -> None:
    app = App()
    controls.connect(app)
    Keys(app)
    listen(js.window, "storage", lambda event: _heed_other_tab(app, event))
    listen(js.window, "hashchange", lambda _event: _follow_link(app))
    await _follow_link(app)
    app.refresh()
    asyncio.get_event_loop().call_later(SETTLING_SECONDS, lambda: start(app.install_features()))


async def _follow_link(app: App) -> None:
    fragment = js.location.hash.removeprefix("#")
    for name in LINKED_FEATURES:
        if not fragment or not await app.feature(name):
            return
        for follow in app.hooks.links:
            if await follow(fragment):
                return
    app.say(_("This link is not one that the game knows. It may have been cut short."))


def _heed_other_tab(app: App, event: Any) -> None:
    if event.key == PREFIX + SETTINGS_KEY:
        app.lobby.reload_settings()
        app.settings_changed()
    elif app.lobby.yield_to_other_tab():
        app.refresh()
        app.say(_("The match is now being played in another tab."))
    elif app.lobby.is_elsewhere and not (app.lobby.local and app.lobby.local.is_running):
        app.lobby.catch_up()
        app.refresh()
