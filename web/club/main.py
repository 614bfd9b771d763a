"""Clubs and the lounge. A browser that is in none loads no more of them than this until it goes there."""

from functools import cache
from typing import TYPE_CHECKING

from web.shell.app import App

if TYPE_CHECKING:
    from web.club.screen import ClubScreen


def install(app: App) -> None:
    app.hooks.places["club"] = app.hooks.places["lounge"] = lambda address: _screen(app).open(address)
    if app.storage.read("clubs"):
        _screen(app)  # A tournament calls its players wherever they are in the site.


@cache
def _screen(app: App) -> "ClubScreen":
    from web.club.screen import ClubScreen

    return ClubScreen(app)
