"""The list of clubs and a club's own screen: follows their addresses, draws them, and does what is tapped."""

import json
from collections.abc import Callable
from typing import Any

import js
from js import document
from markupsafe import Markup

from game.i18n import _, ngettext
from game.online.club import links
from game.online.club.client import Membership, new_address
from game.online.club.links import Link
from game.online.club.protocol import LOUNGE_ADDRESS
from game.online.links import is_loopback, page_for_others
from game.online.protocol import LOUNGE
from game.rules import ClockSpeed, Terms
from game.rules.json_fields import Json
from game.ui.club import pages, tournaments, words
from game.ui.club.pieces import ClubView
from game.ui.shell.markup import joined, tag
from game.ui.shell.names import describe
from web.boot import release
from web.club.visits import Visit, Visits
from web.shell import dialogs, places, transfer
from web.shell.app import App
from web.shell.dialogs import Choice
from web.shell.dom import element, fill, is_news, listen, update
from web.shell.qr import qr_path

WALL_ZOOMS = (1.6, 1.4, 1.2, 1.1, 1, 0.9, 0.8, 0.7, 0.6, 0.5)
PAGES: dict[str, Callable[[ClubView], dict[str, Markup]]] = {
    "play": pages.play,
    "ladder": pages.ladder,
    "members": pages.members,
    "member": pages.member,
    "tournaments": tournaments.listed,
    "tournament": tournaments.page,
    "settings": lambda scene: {},
}


class ClubScreen:
    def __init__(self, app: App) -> None:
        self._app, self._visits = app, Visits(app, self._paint)
        self._tournament_terms = _with_clock(app.settings.terms)
        listen(element("club"), "click", self._tapped)
        listen(element("club"), "submit", self._submitted)
        listen(js.window, "resize", lambda _event: self._paint())
        listen(element("clubs-new"), "submit", self._found)

    async def open(self, address: str) -> None:
        link = links.read(address)
        if not link:
            self._show_list(is_mistyped=address != "club")
        elif link.secret:
            self._app.router.set_address("club")  # The secret stays out of the address bar.
            self._show_list(is_mistyped=False)
            await self._move_in(link)
        else:
            visit = self._visits.find(link.address)
            if link == Link(LOUNGE_ADDRESS, "find"):
                self._find(visit, self._app.settings.terms)
            self._show(visit, link.page if link.page.partition("/")[0] in PAGES else "play")

    def _show_list(self, is_mistyped: bool) -> None:
        joined_ = [each for each in self._visits.memberships.by_home().values() if each.title]
        rows = (tag("a.button.explained", tag("bdi", each.title), href=f"#{Link(each.address)}") for each in joined_)
        fill("clubs-own", joined(rows))
        element("clubs-mistyped").hidden = not is_mistyped
        element("clubs-new").elements.name.value = self._visits.seats.name
        self._app.show("clubs")

    def _show(self, visit: Visit, page: str) -> None:
        visit.page = page
        places.write_address(str(visit.link), replace=True)
        element("club-door-error").textContent = ""
        element("club-door").elements.name.value = self._visits.seats.name
        self._visits.shown = visit
        self._paint()
        self._app.show("club")
        self._visits.show(visit)

    async def _move_in(self, link: Link) -> None:
        membership = Membership(link.address, link.secret)
        held = self._visits.memberships.by_home().get(membership.home)
        if not held or held.secret != link.secret:
            warning = _(
                "Do this only with a private link that you made yourself. Whoever made it can play in your place."
            )
            loss = _("This browser will no longer be the member that it is there now.") if held else ""
            if not await dialogs.confirm(_("Be this member on this device?"), f"{warning} {loss}", _("Continue")):
                return
            self._visits.memberships.save(membership)
            self._visits.hang_up(membership.home)
        self._app.go(str(Link(link.address)), replace=True)

    def _found(self, event: Any) -> None:
        event.preventDefault()
        fields = _fields(event.target)
        self._remember_name(fields["name"])
        founding = fields | {"title": fields["title"].strip() or _("Backgammon club")}
        visit = self._visits.connect(Membership.new(new_address()), founding)
        event.target.reset()
        places.write_address(str(visit.link), replace=False)
        self._show(visit, "play")

    def _find(self, visit: Visit, terms: Terms) -> None:
        visit.client.join("")  # Strangers see a number, until the player chooses to show them a name.
        visit.client.offer(terms if terms.length else terms._replace(length=Terms().length))

    def _remember_name(self, name: str) -> None:
        if name.strip() and not self._visits.seats.name:
            self._visits.seats.rename(name.strip())

    def _paint(self) -> None:
        if not (visit := self._visits.shown):
            return
        client, screen, page = visit.client, element("club"), visit.page.partition("/")[0]
        scene, door, me = ClubView(client, visit.ahead), client.parts.get("door", {}), client.me
        title = door["title"] if door.get("title") and not me else words.club_title(client.membership)
        if is_news("club-title", "text", title):
            element("club-title").textContent = title
            if self._app.screens.shown == "club":
                self._app.screens.show("club")
        if places.first_word(places.current()) in ("club", LOUNGE) and is_news("club", "address", visit.link.address):
            places.write_address(str(visit.link), replace=True)  # An organiser has changed the link.
        is_inside = bool(me) and not client.stopped
        update("club-trouble", textContent=_trouble(visit))
        update("club-forget", hidden=scene.is_lounge or not (client.stopped and client.membership.title))
        update("club-connecting", hidden=bool(client.parts or _trouble(visit)))
        update("club-door", hidden=not door or bool(me or client.wish) or client.stopped)
        update("club-door-lock", hidden=not door.get("locked"))
        update("club-inside", hidden=not is_inside)
        update("club-invite", hidden=not is_inside or scene.is_lounge)
        update("club-settings", hidden=not is_inside, href=scene.href("settings"))
        if is_inside:
            count = ngettext("{n} here now", "{n} here now", n := client.parts["club"]["here"])
        else:
            count = ngettext("{n} member", "{n} members", n := door.get("members", 0))
        update("club-count", textContent=count.format(n=n) * bool(n))
        if not is_inside:
            return
        is_drawn = client.showing == visit.page
        is_open = is_drawn and page == "tournament" and client.parts["tournament"].get("stage") == "open"
        flags = {"lounge": scene.is_lounge, "organiser": me["organiser"], "open": is_open, "busy": bool(me["offer"])}
        flags |= {"wide": page == "tournament", "wall": visit.page.endswith("/wall")}
        if is_news("club", "flags", flags):
            screen.dataset.flags = " ".join(flag for flag in flags if flags[flag])
        for name in PAGES:
            update(f"club-page-{name}", hidden=name != page or not is_drawn)
        for name, markup in (pages.frame(scene, page) | (PAGES[page](scene) if is_drawn else {})).items():
            _refill(name, markup)
        if flags["wall"]:
            _fit_to_wall()
        update("club-own-name", value=me["name"])
        update("club-own-team", value=me["team"])
        update("club-new-title", value=client.parts["club"]["title"])
        update("club-locked", hidden=not client.parts["club"]["locked"])
        update("club-terms", textContent=describe(self._tournament_terms))
        update("club-own-page", href=scene.href(f"member/{me['id']}"))

    async def _tapped(self, event: Any) -> None:
        control = event.target.closest("button[data-do]")
        if not control or event.detail > 1 or not (visit := self._visits.shown):
            return
        question, style = control.getAttribute("data-ask"), "danger" if control.matches(".danger") else "primary"
        if note := control.getAttribute("aria-describedby"):
            question = element(note).textContent
        kind, fields = control.getAttribute("data-do"), json.loads(control.getAttribute("data-fields") or "{}")
        if not question or await dialogs.confirm(control.textContent, question, control.textContent, style):
            await self._do(visit, kind, fields)

    async def _submitted(self, event: Any) -> None:
        form = event.target
        if not (visit := self._visits.shown) or not (kind := form.getAttribute("data-do")):
            return
        event.preventDefault()
        fields = _fields(form)
        if kind in ("chat", "notice", "add", "password", "tournament"):
            form.reset()
        await self._do(visit, kind, fields)

    async def _do(self, visit: Visit, kind: str, fields: Json) -> None:
        client, app = visit.client, self._app
        match kind:
            case "join":
                self._remember_name(fields["name"])
                element("club-door-error").textContent = ""
                client.join(fields["name"], fields["password"])
            case "find":
                self._find(visit, app.settings.terms)
            case "offer":
                if terms := await app.choose_terms(app.settings.terms):
                    client.offer(terms, fields.get("to"))
            case "accept":
                client.accept(fields["offer"])
            case "withdraw":
                client.withdraw()
            case "sign-up":
                client.sign_up(fields["tournament"])
            case "sit":
                client.get_ready(fields["fixture"])
            case "computer" if app.matches.local and app.matches.local.is_running:
                app.go("")
            case "computer":
                await app.new_match.against_computer()
            case "terms":
                self._tournament_terms = await app.choose_terms(self._tournament_terms) or self._tournament_terms
            case "tournament":
                element("club-new-tournament").open = False
                client.send(kind, **fields | {"wait": int(fields["wait"]), "terms": self._tournament_terms.to_json()})
            case "add":
                client.send(kind, tournament=client.parts["tournament"]["id"], **fields)
            case "score":
                players, names = fields.pop("players"), client.parts["entrants"]["names"]
                choices = [Choice(names[str(player)]) for player in players]
                if (won := await dialogs.ask(_("Who won?"), _("Everybody sees a correction."), *choices)) is not None:
                    client.send(kind, winner=players[won], loser=players[1 - won], **fields)
            case "link":
                client.send(kind, address=new_address(client.membership.home))
            case "invite" | "private":
                _show_link(visit, is_private=kind == "private")
            case "copy":
                is_copied = await transfer.copy(element("club-link"))
                element("club-copied").textContent = _("The link is copied.") if is_copied else ""
            case "share":
                await transfer.share(element("club-link").value)
            case "forget":
                self._visits.memberships.forget(client.membership.home)
                app.go("club", replace=True)
            case _:
                client.send(kind, **fields)
        if kind in ("name", "team", "title", "password", "link") and client.live:
            app.say(_("Saved."))  # A refusal takes its place.
        self._visits.show(self._visits.shown)
        self._paint()


def _with_clock(terms: Terms) -> Terms:
    return terms._replace(length=terms.length or Terms().length, clock=terms.clock or ClockSpeed.NORMAL)


def _fields(form: Any) -> Json:
    return {each.name: each.checked if each.type == "checkbox" else each.value for each in form.elements if each.name}


def _trouble(visit: Visit) -> str:
    client = visit.client
    if client.trouble:
        return words.refusal(
            "no-lounge" if (client.trouble, client.membership.home) == ("no-club", LOUNGE) else client.trouble
        )
    # The first failure of a line that had worked is usually mended before anyone could read about it.
    if client.live or visit.socket.failures <= bool(client.parts):
        return ""
    if not js.navigator.onLine:
        return _("You are offline. Playing other people needs a connection, and all else works without one.")
    return _("The relay cannot be reached. Playing other people needs it, and all else works without it.")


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


def _show_link(visit: Visit, is_private: bool) -> None:
    membership = visit.client.membership
    page = page_for_others(js.location.origin + js.location.pathname, not release.RELAY and visit.client.site)
    link = f"{page}#{Link(membership.address, '', membership.secret * is_private)}"
    side, path = qr_path(link)
    element("club-link").value, element("club-copied").textContent = link, ""
    element("club-link-title").textContent = _("Use on another device") if is_private else _("Invite people")
    element("club-qr").setAttribute("viewBox", f"0 0 {side} {side}")
    element("club-qr-squares").setAttribute("d", path)
    update("club-link-private", hidden=not is_private)
    update("club-link-loopback", hidden=not is_loopback(page))
    update("club-share", hidden=is_private or not transfer.can_share())
    element("club-link-dialog").showModal()
