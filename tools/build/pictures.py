"""Puts into the markup what the first screen shows before Python runs."""

import json
from html import escape

from babel.messages import Catalog
from markupsafe import Markup

from game.rules import STANDARD
from game.rules.terms import GAMES, LISTINGS
from game.ui.board import drawing
from game.ui.board.scene import start_scene
from game.ui.games.gallery import own_game
from game.ui.shell.characters import CHARACTERS
from game.ui.shell.markup import tag
from game.ui.shell.names import level_name
from game.ui.shell.settings import Settings
from tools.build import ROOT


def fill(html: str) -> str:
    """A whole page also gets the shapes that boards are made of."""
    html = html.replace("</body>", (ROOT / "web/board/shapes.svg").read_text("utf-8") + "</body>")
    html = html.replace("<!-- characters -->", "".join(map(_character, CHARACTERS)))
    return html.replace("<!-- board -->", drawing.still(start_scene(STANDARD)))


def _character(level: str) -> Markup:
    """In English, since the markup is translated after this."""
    name, line = CHARACTERS[level]
    heading = tag("b", name), tag("span.rank", level_name(level)), tag("span.record", id=f"record-{level}")
    radio = tag("input", type="radio", name="level", value=level, checked=level == Settings().level)
    return tag("label", radio, tag("span.face"), tag("span.words", *heading, tag("span.line", line)), data_face=level)


def with_games(html: str, language: str = "en", catalogue: Catalog | None = None) -> str:
    """Tells web/boot/waiting.js each game's name, and the terms that a newcomer to this language starts with."""

    def name(english: str) -> object:
        message = catalogue.get(english, "game") if catalogue else None
        return message.string if message and message.string else english

    names = {game: name(listing.name) for game, listing in LISTINGS.items()}
    games = json.dumps({"names": names, "own": GAMES[own_game(language)].to_json()}, ensure_ascii=False)
    return html.replace('data-games=""', f'data-games="{escape(games)}"')
