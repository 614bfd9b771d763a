"""Where Games plugs into the page. Its screens are imported when first wanted."""

from functools import cache

from web.games import screens, set_up
from web.shell.app import App


def install(app: App) -> None:
    games, panel = cache(lambda: screens.GameScreens(app)), cache(lambda: set_up.SetUpPanel(app))
    app.hooks.places["games"] = lambda address: games().open(address.partition("/")[2])
    app.hooks.choose_terms = lambda terms: panel().ask(terms)
