"""Has the relay notify this player of their tables while the page is closed."""

from collections.abc import Callable

import js

from game.i18n import _
from game.online.protocol import Subscription
from web.shell import push
from web.shell.attention import permission
from web.shell.dom import start


class Push:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self.subscription: Subscription | None = None
        self.has_failed = False
        self._on_change = on_change
        self._key: str | None = None

    def use(self, key: str | None) -> None:
        """Takes the key of a relay, if it can push."""
        if key and key != self._key:
            self._key = key
            start(self._subscribe(key))

    async def ask(self) -> None:
        await js.Notification.requestPermission()
        if self._key:
            start(self._subscribe(self._key))

    async def _subscribe(self, key: str) -> None:
        if permission() != "granted":
            return
        made = await push.subscribe(key, _("Your friend has joined."), _("The table is waiting for you."))
        if made:
            made["hurry"], made["ended"] = _("Your time for this move is running out."), _("The match is over.")
        self.subscription, self.has_failed = made, made is None
        self._on_change()
