"""Links for other people and other devices, as tables and clubs hand them out and take them in."""

import js

from game.i18n import _
from game.online import links
from web.boot import release
from web.shell import dialogs, transfer
from web.shell.dom import element
from web.shell.qr import qr_path


def page_address(site: str | None) -> str:
    """Where another device finds this page. `site` is what the relay gave as its own address."""
    return links.page_for_others(js.location.origin + js.location.pathname, None if release.RELAY else site)


async def copy_link(box: str) -> str:
    """Copies what a text box holds, and says how that went."""
    is_copied = await transfer.copy(element(box))
    return _("The link is copied.") if is_copied else _("The link is selected: copy it from here.")


def draw_qr_code(picture: str, link: str) -> None:
    side, squares = qr_path(link)
    element(picture).setAttribute("viewBox", f"0 0 {side} {side}")
    element(picture).querySelector("path").setAttribute("d", squares)


async def trusts_private_link(question: str, yes: str, loss: str = "") -> bool:
    warning = _("Do this only with a private link that you made yourself. Whoever made it can play in your place.")
    return await dialogs.confirm(question, f"{warning} {loss}".strip(), yes)
