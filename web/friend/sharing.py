"""Ways to get a link to another device."""

from contextlib import suppress

import js
from pyodide.ffi import JsException

from game.ui.i18n import _
from web.dom import element
from web.files import copy_field


def can_share() -> bool:
    return hasattr(js.navigator, "share")


async def copy(box: str) -> str:
    """Copies what a text box holds, and says how that went."""
    return _("The link is copied.") if await copy_field(box) else _("The link is selected: copy it from here.")


async def share(box: str) -> None:
    offer = js.Object.new()
    offer.text, offer.url = _("Play backgammon with me."), element(box).value
    with suppress(JsException):  # The player thought better of it.
        await js.navigator.share(offer)


def show_qr_code(box: str) -> None:
    from game.ui.friend.qr import qr_path  # Few need it, and it is slow to import.

    side, path = qr_path(element(box).value)
    element("qr-picture").setAttribute("viewBox", f"0 0 {side} {side}")
    element("qr-squares").setAttribute("d", path)
    element("qr-dialog").showModal()
