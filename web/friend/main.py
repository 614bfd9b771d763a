"""Playing a friend by link."""

from web.friend.cards import Cards
from web.friend.chat import Chat
from web.friend.dice_check import DiceCheck
from web.friend.match_list import MatchList
from web.friend.page import FriendPage
from web.shell.app import App

_page: dict[App, FriendPage] = {}


def install(app: App) -> None:
    page = _page[app] = FriendPage(app)
    for part in (Cards, Chat, DiceCheck, MatchList):
        page.painters.append(part(app, page).paint)
    page.paint()


def invite(app: App) -> None:
    _page[app].invite()
