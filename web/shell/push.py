"""The subscription by which the relay notifies a closed page."""

import json

import js
from pyodide.ffi import JsException

from game.online.protocol import Subscription


async def subscribe(key: str, joined: str, waiting: str) -> Subscription | None:
    """With the relay's key, once notifications are allowed. None if the browser or its push service refuses."""
    try:
        manager = (await js.navigator.serviceWorker.ready).pushManager
        try:
            made = await manager.subscribe(userVisibleOnly=True, applicationServerKey=key)
        except JsException as error:
            if "InvalidStateError" not in str(error):
                raise
            await (await manager.getSubscription()).unsubscribe()  # It was for a key that the relay has replaced.
            made = await manager.subscribe(userVisibleOnly=True, applicationServerKey=key)
    except (AttributeError, JsException):
        return None
    fields = json.loads(js.JSON.stringify(made))
    return Subscription(endpoint=fields["endpoint"], keys=fields["keys"], joined=joined, waiting=waiting)
