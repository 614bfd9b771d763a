"""Links for other people and other devices, as tables and clubs hand them out and take them in."""

from typing import Any

import js

from game.i18n import _
from game.online import links
from game.ui.shell.markup import tag
from web.boot import release
from web.shell import dialogs, places, transfer
from web.shell.app import App
from web.shell.dom import element, listen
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


def is_iphone_browser() -> bool:
    """Not the app on the Home Screen, which alone is notified, and which no link opens."""
    return getattr(js.navigator, "standalone", None) is False


def add_paste_form(app: App, screen: str) -> None:
    """Lets any of the game's links be opened from within the game."""

    def follow(event: Any) -> None:
        event.preventDefault()
        address = links.pasted_address(form.elements.link.value)
        is_ours = places.first_word(address) in places.FOLDERS
        form.lastElementChild.textContent = "" if is_ours else _("That is not one of this game’s links.")
        if is_ours:
            form.reset()
            app.go(address)

    box = tag("input", name="link", type="text", autocomplete="off", autocapitalize="off", spellcheck="false")
    when = _("On an iPhone a link opens Safari, and not the game on your Home Screen. Copy it, and paste it here.")
    field = tag("label.field", tag("span", _("Paste a link that you were sent")), box)
    parts = field, tag("button", _("Open")), tag("p.note", when), tag("p.error", role="alert")
    element(screen).insertAdjacentHTML("beforeend", tag("form.paste-link", *parts))
    form = element(screen).lastElementChild
    listen(form, "submit", follow)
