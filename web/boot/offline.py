"""Has the service worker keep this release, and tells the player when it is kept or a newer one has arrived."""

import json
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window

from game.i18n import _
from web.boot import release
from web.shell.dom import listen, write


async def keep_release() -> None:
    """Does nothing where there is no service worker: over plain HTTP, or with storage blocked."""
    with suppress(AttributeError, JsException):
        workers = window.navigator.serviceWorker
        _tell_of_changes(workers)
        listen(window, "online", lambda _event: _look_for_release(workers))
        # An installed app can stay open for weeks.
        listen(document, "visibilitychange", lambda _event: document.hidden or _look_for_release(workers))
        await _look_for_release(workers)
        (await workers.ready).active.postMessage(release.ID)
        document.documentElement.dataset.offline = "ready"
        await _prepare_return()


async def _look_for_release(workers: Any) -> None:
    with suppress(JsException):  # With no network, the release in hand goes on working.
        registration = await workers.register("service-worker.js")
        if registration and registration.active:
            await registration.update()


async def _prepare_return() -> None:
    if not await window.caches.match(release.URLS["snapshot"]):
        worker = window.Worker.new(release.URLS["boot"] + "snapshot.js", type="module")
        worker.postMessage(json.dumps({"id": release.ID, "urls": release.URLS}))


def _tell_of_changes(workers: Any) -> None:
    is_kept = bool(workers.controller)

    def tell(_event: Any) -> None:
        nonlocal is_kept
        upgrade = _("A new version is ready. It starts the next time you open the game.")
        write("release-notice", upgrade if is_kept else _("Ready to play offline."))
        is_kept = True

    listen(workers, "controllerchange", tell)
