"""Draws a club's screen: its door for a visitor, and its pages for a member."""

from js import document, navigator
from markupsafe import Markup

from game.i18n import _, ngettext
from game.online.club.links import Link
from game.online.club.protocol import explain
from game.online.protocol import LOUNGE
from game.ui.club import pages, words
from game.ui.club.pieces import ClubView
from game.ui.club.visits import Visit
from web.shell import places
from web.shell.app import App
from web.shell.dom import element, fill, is_news, update

WALL_ZOOMS = (1.6, 1.4, 1.2, 1.1, 1, 0.9, 0.8, 0.7, 0.6, 0.5)


def paint(app: App, visit: Visit, scene: ClubView | None) -> None:
    client, trouble = visit.client, visit.trouble(navigator.onLine)
    door = visit.door
    title = (door and door["title"]) or words.club_title(client.membership)
    if is_news("club-title", "text", title):
        element("club-title").textContent = title
        if app.screens.shown == "club":
            app.screens.show("club")
    if places.first_word(places.current()) in ("club", LOUNGE) and is_news("club", "address", visit.link.address):
        app.router.set_address(str(visit.link))  # An organiser has changed the link.
        if element("club-link-dialog").open:
            element("club-link-dialog").close()
            app.say(_("The club’s link has just been changed, so the old one no longer works."))
    update("club-trouble", textContent=trouble)
    update("club-connecting", hidden=bool(client.parts or trouble))
    update("club-founding", hidden=not (client.membership.founding and trouble))
    update("club-door", hidden=not door or bool(client.wanted_table))
    update("club-inside", hidden=not scene)
    update("club-invite", hidden=not scene or scene.is_lounge)
    update("club-settings", hidden=not scene, href=f"#{Link(visit.link.address, 'settings')}")
    flags = pages.flags(scene) if scene else []
    if is_news("club", "flags", flags):
        element("club").dataset.flags = " ".join(flags)
    if scene:
        count = ngettext("{n} here now", "{n} here now", n := scene.parts["club"]["here"])
        _paint_inside(scene)
    else:
        count = ngettext("{n} member", "{n} members", n := door["members"] if door else 0)
    update("club-count", textContent=count.format(n=n) if n else "")
    if door:
        claimed = visit.claimed_name
        is_spent = visit.page.startswith("claim") and visit.has_parts and not claimed
        update("club-door-name", hidden=bool(claimed))
        update("club-door-lock", hidden=bool(claimed) or not door["locked"])
        update("club-door-spent", textContent=explain("bad-claim") if is_spent else "")
        update("club-door-join", textContent=_("Join as {name}").format(name=claimed) if claimed else _("Join"))
        _refill("club-status-join", visit.feedback.status("join"))
    if not scene:
        _refill("club-unsettled", visit.feedback.the_rest())
    elif visit.is_wall:
        _fit_to_wall()


def _paint_inside(scene: ClubView) -> None:
    me, club, visit = scene.me, scene.parts["club"], scene.visit
    shown = visit.page.partition("/")[0] if visit.has_parts else None
    for name in pages.PAGES:
        update(f"club-page-{name}", hidden=name != shown)
    for name, markup in pages.draw(scene).items():
        _refill(name, markup)
    update("club-own-name", value=me["name"])
    update("club-own-team", value=me["team"])
    update("club-new-title", value=club["title"])
    update("club-locked", hidden=not club["locked"])
    update("club-unlocked", hidden=club["locked"])
    update("club-own-page", href=scene.href(f"member/{me['id']}"))


def _refill(name: str, markup: Markup) -> None:
    """A region is drawn again as others play, which must not take the keyboard's place away."""
    if not is_news(name, "markup", markup):
        return
    region, focused = element(name), document.activeElement
    twin = focused.outerHTML if focused != region and region.contains(focused) else None
    fill(name, markup)
    if twin:
        same = [each for each in region.querySelectorAll("a, button") if each.outerHTML == twin]
        (same[0] if same else element("club-title")).focus(preventScroll=True)
    if name == "club-chat":
        region.scrollTop = region.scrollHeight


def _fit_to_wall() -> None:
    """Nobody scrolls a screen on the wall, so the tournament is as large as will fit."""
    wall = element("club-page-tournament")
    for zoom in WALL_ZOOMS:
        wall.style.setProperty("--zoom", zoom)
        if wall.scrollHeight <= wall.clientHeight:
            return
