"""Playing a friend by link. The rest of it is imported once this browser has a table, or goes to one."""

from functools import cache
from typing import Any

import js

from game.formats.saved.storage import PREFIX
from web.friend import alerts, cards, chat, clocks, dice_check, page, table_list, table_panel
from web.shell.app import App
from web.shell.dom import listen


def install(app: App) -> None:
    def heed_other_tab(event: Any) -> None:
        if str(event.key).startswith(f"{PREFIX}friend."):
            _page(app).reload_seats()

    for word in ("friends", "join", "watch", "seat"):
        app.hooks.places[word] = lambda address: _page(app).follow(address)
    listen(js.window, "storage", heed_other_tab)
    if app.storage.load("friends", 1, lambda index: index.get("rooms")):
        _page(app).reload_seats()


@cache
def _page(app: App) -> page.FriendPage:
    friends = page.FriendPage(app)
    parts = cards.Cards, clocks.Clocks, table_panel.TablePanel, chat.Chat, dice_check.DiceCheck, table_list.TableList
    friends.painters += [part(app, friends).paint for part in (*parts, alerts.AlertNotice)]
    return friends
