"""Has the service worker keep this release, and tells the player when it is kept or a newer one has arrived."""

import asyncio
import json
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window

from game.ui.i18n import _
from web import release

NOTICE_SECONDS = 6


async def keep_release() -> None:
    try:
        workers = getattr(window.navigator, "serviceWorker", None)  # Browsers offer none over plain HTTP.
        if workers is None:
            return
        workers.oncontrollerchange = lambda _event: _announce(upgrade=kept_before)
        kept_before = bool(workers.controller)
        registration = await workers.register("service-worker.js")
        if not registration:
            return
        (await workers.ready).active.postMessage(release.ID)
        document.documentElement.dataset.offline = "ready"
        window.ononline = document.onvisibilitychange = lambda _event: asyncio.create_task(_check(registration))
        await _check(registration)
        await _prepare_return()
    except JsException as error:
        window.console.warn(f"The game is not kept for offline play: {error}")


async def _prepare_return() -> None:
    if not await window.caches.match(release.URLS["snapshot"]):
        worker = window.Worker.new(release.URLS["boot"] + "snapshot.js", type="module")
        worker.postMessage(json.dumps({"id": release.ID, "urls": release.URLS}))


async def _check(registration: Any) -> None:
    """An installed app can stay open for weeks, so it looks for a release whenever it comes back into view."""
    try:
        if not document.hidden:
            await registration.update()
    except JsException:
        pass  # Offline: the release in hand goes on working.


def _announce(upgrade: bool) -> None:
    notice = document.getElementById("release-notice")
    if upgrade:
        notice.textContent = _("A new version is ready. It starts the next time you open the game.")
    else:
        notice.textContent = _("Ready to play offline.")
    notice.hidden = False
    asyncio.get_event_loop().call_later(NOTICE_SECONDS, setattr, notice, "hidden", True)
