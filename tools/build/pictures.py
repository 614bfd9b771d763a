"""Puts into the markup what the first screen shows before Python runs."""

import json
from html import escape

from babel.messages import Catalog

from game.rules import STANDARD
from game.rules.terms import GAMES, LISTINGS
from game.ui.board import drawing
from game.ui.board.scene import start_scene
from game.ui.games.gallery import own_game
from tools.build import ROOT


def fill(html: str) -> str:
    """A whole page also gets the shapes that boards are made of."""
    html = html.replace("</body>", (ROOT / "web/board/shapes.svg").read_text("utf-8") + "</body>")
    return html.replace("<!-- board -->", drawing.still(start_scene(STANDARD)))


def with_games(html: str, language: str = "en", catalogue: Catalog | None = None) -> str:
    """Tells web/boot/waiting.js each game's name, and the terms that a newcomer to this language starts with."""

    def name(english: str) -> object:
        message = catalogue.get(english, "game") if catalogue else None
        return message.string if message and message.string else english

    names = {game: name(listing.name) for game, listing in LISTINGS.items()}
    games = json.dumps({"names": names, "own": GAMES[own_game(language)].to_json()}, ensure_ascii=False)
    return html.replace('data-games=""', f'data-games="{escape(games)}"')
