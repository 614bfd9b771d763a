"""Playing a friend by link. The rest of it is imported once this browser has a table, or goes to one."""

from functools import cache
from typing import Any

import js

from game.formats.saved.storage import PREFIX
from web.friend import calls, cards, chat, clocks, dice_check, page, table_list, table_panel
from web.shell.app import App
from web.shell.dom import listen


def install(app: App) -> None:
    def heed_other_tab(event: Any) -> None:
        if str(event.key).startswith(f"{PREFIX}friend."):
            take_stock(app)

    for word in ("friends", "join", "watch", "seat"):
        app.hooks.places[word] = lambda address: _page(app).follow(address)
    listen(js.window, "storage", heed_other_tab)
    if app.storage.load("friends", 1, lambda index: index.get("rooms")):
        take_stock(app)


def take_stock(app: App) -> None:
    """For a place that has just saved a seat: from now on its table calls the player like any other."""
    _page(app).take_stock()


def call(app: App, text: str) -> None:
    """Calls the player to something that has no table yet, by the tab's title and icon, until the text is empty."""
    _page(app).other_call = text
    _page(app).paint()


@cache
def _page(app: App) -> page.FriendPage:
    friends = page.FriendPage(app)
    parts = cards.Cards, clocks.Clocks, table_panel.TablePanel, chat.Chat, dice_check.DiceCheck, table_list.TableList
    friends.painters += [part(app, friends).paint for part in (*parts, calls.Calls)]
    return friends
