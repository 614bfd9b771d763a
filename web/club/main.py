"""Clubs and the lounge. A browser that is in none loads no more of them than this until it goes there."""

from functools import cache

from web.club import screen
from web.shell.app import App


def install(app: App) -> None:
    clubs = cache(lambda: screen.ClubScreen(app))
    app.hooks.places["club"] = app.hooks.places["lounge"] = lambda address: clubs().open(address)
    if app.storage.read("clubs"):
        clubs()  # A tournament calls its players wherever they are in the site.
