"""Where Games plugs into the page. Its screens are imported when first wanted."""

from functools import cache

from game.i18n import language
from game.rules.terms import GAMES
from game.ui.games.gallery import OWN_GAMES, tagline
from game.ui.shell.names import game_name
from web.games import screens, set_up
from web.shell.app import App
from web.shell.hooks import Waiting


def install(app: App) -> None:
    games, panel = cache(lambda: screens.GameScreens(app)), cache(lambda: set_up.SetUpPanel(app))
    app.hooks.places["games"] = lambda address: games().open(address.partition("/")[2])
    app.hooks.choose_terms = lambda terms: panel().ask(terms)
    app.hooks.waiting.insert(0, lambda: _own_game(app))


def _own_game(app: App) -> list[Waiting]:
    """The game that goes with the player's language, until they have chosen it or are playing another."""
    own, session = OWN_GAMES.get(language()), app.session
    if not own or app.settings.terms.game == own[0] or (session and session.is_running):
        return []
    return [Waiting(game_name(GAMES[own[0]]), tagline(own[0]), f"games/{own[0]}")]
