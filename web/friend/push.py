"""The subscription by which the relay notifies a closed page."""

import json
from collections.abc import Callable
from contextlib import suppress

import js
from pyodide.ffi import JsException

from game.i18n import _
from game.online.protocol import Subscription
from web.shell.attention import permission
from web.shell.dom import start


class Push:
    def __init__(self, on_subscribed: Callable[[], None]) -> None:
        self.subscription: Subscription | None = None
        self._on_subscribed = on_subscribed
        self._key: str | None = None

    def use(self, key: str) -> None:
        """Takes the key of a relay that can push."""
        if key != self._key:
            self._key = key
            start(self._subscribe(key))

    async def ask(self) -> None:
        await js.Notification.requestPermission()
        if self._key:
            start(self._subscribe(self._key))

    async def _subscribe(self, key: str) -> None:
        if permission() != "granted":
            return
        with suppress(AttributeError, JsException):  # Then an open page still notifies its player.
            manager = (await js.navigator.serviceWorker.ready).pushManager
            try:
                made = await manager.subscribe(userVisibleOnly=True, applicationServerKey=key)
            except JsException as error:
                if "InvalidStateError" not in str(error):
                    raise
                await (await manager.getSubscription()).unsubscribe()  # It was for a key that the relay has replaced.
                made = await manager.subscribe(userVisibleOnly=True, applicationServerKey=key)
            fields = json.loads(js.JSON.stringify(made))
            self.subscription = {
                "endpoint": fields["endpoint"],
                "keys": fields["keys"],
                "joined": _("Your friend has joined and is waiting."),
                "waiting": _("The table is waiting for you."),
            }
            self._on_subscribed()
