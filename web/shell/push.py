"""The subscription by which the relay notifies a closed page."""

import json
from typing import NamedTuple

import js
from pyodide.ffi import JsException

from game.online.protocol import PushKeys


class PushAddress(NamedTuple):
    endpoint: str
    keys: PushKeys


async def subscribe(key: str) -> PushAddress | None:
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
    return PushAddress(fields["endpoint"], fields["keys"])
