"""Where Games plugs into the page. Its screens are imported when first wanted."""

from functools import cached_property
from typing import TYPE_CHECKING

from game.i18n import language
from game.rules.terms import GAMES
from game.ui.games.gallery import OWN_GAMES, tagline
from game.ui.shell.names import game_name
from web.shell.app import App
from web.shell.hooks import Waiting

if TYPE_CHECKING:
    from web.games.screens import GameScreens
    from web.games.set_up import SetUpPanel


def install(app: App) -> None:
    games = _Games(app)
    app.hooks.places["games"] = lambda address: games.screens.open(address.partition("/")[2])
    app.hooks.choose_terms = lambda terms: games.panel.ask(terms)
    app.hooks.waiting.insert(0, games.own_game)


class _Games:
    def __init__(self, app: App) -> None:
        self._app = app

    def own_game(self) -> list[Waiting]:
        """The game that goes with the player's language, until they have chosen it or are playing another."""
        own, session = OWN_GAMES.get(language()), self._app.session
        if not own or self._app.settings.terms.game == own[0] or (session and session.is_running):
            return []
        return [Waiting(game_name(GAMES[own[0]]), tagline(own[0]), f"games/{own[0]}")]

    @cached_property
    def screens(self) -> "GameScreens":
        from web.games.screens import GameScreens

        return GameScreens(self._app)

    @cached_property
    def panel(self) -> "SetUpPanel":
        from web.games.set_up import SetUpPanel

        return SetUpPanel(self._app)
