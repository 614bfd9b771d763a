"""What Settings needs beyond its controls, which web/shell/preferences.py binds."""

import json
from typing import Any

from js import document, window
from pyodide.ffi import JsException

from game.i18n import LANGUAGES, _, ngettext
from game.rules import STANDARD
from game.ui.board.drawing import picture
from game.ui.board.scene import start_scene
from game.ui.shell.markup import joined, tag
from web.boot import release
from web.boot.download import download
from web.shell.app import App
from web.shell.dom import element, fill, listen, write

LANGUAGE_KEY = "sheshbesh.language"  # Read by the loader, since the page is translated before Python runs.


def install(app: App) -> None:
    app.hooks.places["more"] = lambda address: _show_privacy(app) if address == "more/privacy" else _show(app)
    fill("language", joined(tag("option", name, value=code, lang=code) for code, name in LANGUAGES.items()))
    element("language").value = document.documentElement.lang
    listen(element("language"), "change", lambda event: _switch_language(event.target))
    _bind_full_screen()
    app.preferences.show()


def _show(app: App) -> None:
    for sample in element("boards").querySelectorAll("label:not(:has(.picture))"):
        sample.insertAdjacentHTML("afterbegin", picture(start_scene(STANDARD)))
    app.show("more-screen")


async def _show_privacy(app: App) -> None:
    """Only the relay knows who runs it, and whether it keeps backups."""
    app.show("privacy-screen")
    try:
        about = json.loads(await download(release.RELAY.replace("ws", "http", 1) + "/about"))
    except (ConnectionError, ValueError):
        write("privacy-contact", _("No server answers just now, so its operator's address cannot be shown."))
        return
    write("privacy-contact", about["contact"] or _("The operator has given no address."))
    days = about["backup_days"]
    kept = ngettext(
        "What is deleted stays in the backups for {n} day.", "What is deleted stays in the backups for {n} days.", days
    )
    write("privacy-backups", kept.format(n=days) if days else "")


def _bind_full_screen() -> None:
    """It is no saved setting, since only a gesture may ask for it. An iPhone has no such call."""
    switch, page = element("full-screen"), document.documentElement
    element("full-screen-row").hidden = not getattr(document, "fullscreenEnabled", False)

    def show(_event: object) -> None:
        switch.checked = bool(document.fullscreenElement)

    def toggle(_event: object) -> None:
        document.exitFullscreen() if document.fullscreenElement else page.requestFullscreen()

    listen(switch, "change", toggle)
    listen(document, "fullscreenchange", show)
    listen(document, "fullscreenerror", show)


def _switch_language(select: Any) -> None:
    try:
        window.localStorage.setItem(LANGUAGE_KEY, select.value)
    except JsException:
        select.value = document.documentElement.lang
        select.setCustomValidity(_("The language cannot be changed while this browser's storage is blocked or full."))
        select.reportValidity()
        return
    window.location.reload()
