"""The page on what is stored. Only the relay knows who runs it, and whether it keeps backups."""

import json

from game.i18n import _, ngettext
from web.boot import release
from web.boot.download import download
from web.shell.app import App
from web.shell.dom import write


async def show(app: App) -> None:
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
