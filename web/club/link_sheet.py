"""The sheet that hands out a club's links: its invitation, a member's private link, and a guest's."""

from game.i18n import _
from game.online.club.links import Link
from game.online.links import is_loopback
from game.ui.club.visits import Visit
from web.shell import sharing, transfer
from web.shell.dom import element, update
from web.shell.notices import say


def show_invitation(visit: Visit) -> None:
    _show(visit, Link(visit.link.address), _("Invite people"))


def show_private(visit: Visit) -> None:
    membership = visit.client.membership
    _show(visit, Link(membership.address, secret=membership.secret), _("Use on another device"))


def show_claim(visit: Visit) -> None:
    name, code = visit.client.parts["claim"]["name"], visit.client.parts["claim"]["code"]
    note = _("Whoever opens this link first joins as {name}, with the results so far.").format(name=name)
    _show(visit, Link(visit.link.address, f"claim/{code}"), name, note)


async def copy() -> None:
    element("club-copied").textContent = await sharing.copy_link("club-link")


def _show(visit: Visit, link: Link, title: str, note: str = "") -> None:
    if visit.feedback.waiting("link"):
        say(_("The club’s link is being changed. Try again when the server has confirmed it."))
        return
    page, me = sharing.page_address(visit.client.site), visit.client.me
    element("club-link").value, element("club-copied").textContent = f"{page}#{link}", note
    element("club-link-title").textContent = title
    sharing.draw_qr_code("club-qr", f"{page}#{link}")
    update("club-link-private", hidden=not link.secret)
    update("club-link-kept", hidden=not (link.secret and me and me["organiser"]) or visit.client.membership.link_kept)
    update("club-link-loopback", hidden=not is_loopback(page))
    update("club-share", hidden=bool(link.secret) or not transfer.can_share())
    element("club-link-dialog").showModal()
