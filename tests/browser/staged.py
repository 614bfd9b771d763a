"""Opens the page on a chosen position, by way of a saved match."""

import json

from game.rules import STANDARD, Position, Situation, side
from game.ui.lobby import Lobby
from game.ui.local import LocalDriver
from game.ui.storage import Storage
from tools.browser import reach


class Shelf(dict):
    set = dict.__setitem__
    remove = dict.pop


def situation(mine=None, theirs=None, roll=None, **rest):
    start = STANDARD.layout(1, None)
    position = Position(side(mine) if mine else start.mine, side(theirs) if theirs else start.theirs)
    return Situation(position, roll, **rest)


def saved(situation, **settings):
    """What `localStorage` holds when the player is on roll in `situation`."""
    shelf = Shelf()
    lobby = Lobby(Storage(shelf))
    lobby.change(**{"speed": "fast"} | settings)
    lobby.start(LocalDriver.from_position(situation, "beginner"))
    lobby.session.advance()
    while lobby.session.hold:
        lobby.session.release()
        lobby.session.advance()
    lobby.keep()
    return dict(shelf)


def stage(visit, situation, settings=None, **options):
    """A page that has resumed such a match."""

    def store(page):
        page.add_init_script(f"localStorage.length || Object.assign(localStorage, {json.dumps(items)})")

    items = saved(situation, **settings or {})
    page = visit(before=store, **options)
    page.click("#pause")
    reach(page, "roll", "move", "done", "wait")
    return page
