"""Ways to get a link to another device."""

from game.i18n import _
from web.shell import transfer
from web.shell.dom import element


async def copy(box: str) -> str:
    """Copies what a text box holds, and says how that went."""
    is_copied = await transfer.copy(element(box))
    return _("The link is copied.") if is_copied else _("The link is selected: copy it from here.")


def show_qr_code(box: str) -> None:
    from web.shell.qr import qr_path  # Few need it, and it is slow to import.

    side, path = qr_path(element(box).value)
    element("qr-picture").setAttribute("viewBox", f"0 0 {side} {side}")
    element("qr-squares").setAttribute("d", path)
    element("qr-dialog").showModal()
