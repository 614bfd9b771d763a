"""Notifications: leave to show them, and the subscription by which the relay calls a closed page."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException

from game.i18n import _
from game.rules.json_fields import Json
from web.shell.dom import start


def permission() -> str:
    """Either "default", "granted" or "denied". Plain HTTP has no notifications, nor has an iPhone outside an app."""
    return str(js.Notification.permission) if hasattr(js, "Notification") and js.isSecureContext else "denied"


async def _registration() -> Any:
    return hasattr(js.navigator, "serviceWorker") and await js.navigator.serviceWorker.getRegistration()


async def notify(room: str, text: str) -> None:
    """The service worker shows a push under the same tag, so the two never pile up."""
    if permission() == "granted":
        with suppress(JsException):
            if registration := await _registration():
                await registration.showNotification(text, tag=room)
            else:
                js.Notification.new(text, tag=room)


async def take_back(room: str) -> None:
    if permission() == "granted":
        with suppress(JsException):
            registration = await _registration()
            for notification in await registration.getNotifications(tag=room) if registration else ():
                notification.close()


class Push:
    def __init__(self, on_subscribed: Callable[[], None]) -> None:
        self.subscription: Json | None = None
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
        with suppress(AttributeError, JsException):  # Then an open page still calls its player.
            manager = (await js.navigator.serviceWorker.ready).pushManager
            try:
                made = await manager.subscribe(userVisibleOnly=True, applicationServerKey=key)
            except JsException as error:
                if "InvalidStateError" not in str(error):
                    raise
                await (await manager.getSubscription()).unsubscribe()  # It was for a key that the relay has replaced.
                made = await manager.subscribe(userVisibleOnly=True, applicationServerKey=key)
            fields = json.loads(js.JSON.stringify(made))
            self.subscription = {"endpoint": fields["endpoint"], "keys": fields["keys"]} | {
                "joined": _("Your friend has joined and is waiting."),
                "waiting": _("The table is waiting for you."),
            }
            self._on_subscribed()
