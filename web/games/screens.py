"""The gallery, and each game's page: its start, its rules, and the ways to play it."""

from markupsafe import Markup

from game.i18n import _, language
from game.rules import Terms
from game.rules.terms import GAMES, LISTINGS
from game.ui.board.drawing import picture
from game.ui.board.scene import start_scene
from game.ui.games import gallery
from game.ui.games.chooser import with_game
from game.ui.shell.characters import full_name
from game.ui.shell.markup import joined, tag
from game.ui.shell.names import describe, game_name
from web.shell.app import App
from web.shell.dom import element, fill, is_news, on_click, update, write


class GameScreens:
    def __init__(self, app: App) -> None:
        self._app = app
        self._game = ""
        on_click("one-game-set-up", self._set_up)
        on_click("one-game-computer", lambda: app.new_match.against_computer(terms=self._terms))
        on_click("one-game-two", lambda: app.new_match.on_one_device(terms=self._terms))
        on_click("one-game-friend", self._invite)

    @property
    def _terms(self) -> Terms:
        """Looking at a game changes nothing that is saved."""
        return with_game(self._app.settings.terms, self._game)

    def open(self, game: str) -> None:
        if game in GAMES:
            self._show_game(game)
            return
        if game:
            self._app.router.set_address("games")
            self._app.say(_("There is no such game here."))
        if is_news("gallery", "chosen", chosen := self._app.settings.terms.game):
            for shelf in ("classics", "novelties", "oddities"):
                games = (each for each in gallery.in_order(language()) if gallery.shelf(each, language()) == shelf)
                fill(shelf, joined(_card(each, chosen) for each in games))
            element("odd-games").open = chosen in gallery.ODDITIES
        self._app.show("gallery")

    def _show_game(self, game: str) -> None:
        self._game, settings = game, self._app.settings
        write("one-game-name", game_name(GAMES[game]))
        write("one-game-line", gallery.tagline(game))
        fill("one-game-start", _start(game))
        choices = [describe(self._terms), full_name(settings.level), _("Real dice") if settings.by_hand else ""]
        write("one-game-terms", " · ".join(filter(None, choices)))
        topics = gallery.rule_topics(game, self._terms)
        for rule in element("one-game-rules").querySelectorAll("[data-topics]"):
            rule.hidden = topics.isdisjoint(rule.dataset.topics.split())
        update("one-game-lesson", href=f"#learn/{LISTINGS[game].lesson}".rstrip("/"))
        self._app.show("one-game")
        element("one-game-name").focus()  # One screen shows all the games, so it may not have turned.

    async def _set_up(self) -> None:
        if terms := await self._app.choose_terms(self._terms):
            self._app.preferences.change(terms=terms)
            self._app.go(f"games/{terms.game}", replace=True)

    def _invite(self) -> None:
        self._app.preferences.change(terms=self._terms)
        self._app.go("friends/new")


def _start(game: str) -> Markup:
    return tag("span.game-start", *(picture(start_scene(each)) for each in GAMES[game].variants), aria_hidden="true")


def _card(game: str, chosen: str) -> Markup:
    words = tag("span.explained", tag("b", game_name(GAMES[game])), " ", tag("span.note", gallery.tagline(game)))
    return tag("li", tag("a", _start(game), words, href=f"#games/{game}", aria_current=game == chosen and "true"))
