"""Playing a friend by link."""

from web.app import App
from web.friend.cards import Cards
from web.friend.chat import Chat
from web.friend.dice_check import DiceCheck
from web.friend.matches import Matches
from web.friend.tables import Tables

_tables: dict[App, Tables] = {}


def install(app: App) -> None:
    tables = _tables[app] = Tables(app)
    for part in (Cards, Chat, DiceCheck, Matches):
        tables.painters.append(part(app, tables).paint)
    tables.paint()


def invite(app: App) -> None:
    _tables[app].invite()
