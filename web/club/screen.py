"""The list of clubs and a club's own screen: follows their addresses, draws them, and does what is tapped."""

from collections.abc import Callable
from functools import partial
from inspect import isawaitable
from typing import Any

import js
from js import document
from markupsafe import Markup

from game.i18n import _, ngettext
from game.online.club import links
from game.online.club.client import Founding, Membership, new_address
from game.online.club.links import Link
from game.online.club.messages import Message
from game.online.club.parts import Match
from game.online.club.protocol import LOUNGE_ADDRESS
from game.online.links import is_loopback
from game.online.protocol import LOUNGE
from game.rules import ClockSpeed, Terms
from game.ui.club import pages, words
from game.ui.club.pages import PAGES
from game.ui.club.pieces import ClubView
from game.ui.club.visits import Visit
from game.ui.shell.markup import joined, tag
from game.ui.shell.names import describe
from web.club.presence import Presence
from web.shell import dialogs, places, sharing, transfer
from web.shell.app import App
from web.shell.dialogs import Choice
from web.shell.dom import element, fill, is_news, listen, update

WALL_ZOOMS = (1.6, 1.4, 1.2, 1.1, 1, 0.9, 0.8, 0.7, 0.6, 0.5)


class ClubScreen:
    def __init__(self, app: App) -> None:
        self._app, self._presence = app, Presence(app, self._paint)
        self._visits, self._seats = self._presence.visits, self._presence.seats
        self._drawn: dict[str, partial[Any]] = {}  # What each button does that the pages have drawn.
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
                visit.find_opponent(self._app.settings.terms)
            self._show(visit, link.page if link.page.partition("/")[0] in PAGES else "play")

    def _show_list(self, is_mistyped: bool) -> None:
        joined_ = [each for each in self._visits.memberships.by_home().values() if each.title]
        rows = (tag("a.button.explained", tag("bdi", each.title), href=f"#{Link(each.address)}") for each in joined_)
        fill("clubs-own", joined(rows))
        element("clubs-mistyped").hidden = not is_mistyped
        element("clubs-new").elements.name.value = self._seats.name
        self._app.show("clubs")

    def _show(self, visit: Visit, page: str) -> None:
        visit.page = page
        places.write_address(str(visit.link), replace=True)
        element("club-door-error").textContent = ""
        element("club-door").elements.name.value = self._seats.name
        self._visits.shown = visit
        self._paint()
        self._app.show("club")
        self._presence.show(visit)

    async def _move_in(self, link: Link) -> None:
        membership = Membership(link.address, link.secret)
        held = self._visits.memberships.by_home().get(membership.home)
        if not held or held.secret != link.secret:
            loss = _("This browser will no longer be the member that it is there now.") if held else ""
            if not await sharing.trusts_private_link(_("Be this member on this device?"), _("Continue"), loss):
                return
            self._visits.memberships.save(membership)
            self._visits.hang_up(membership.home)
        self._app.go(str(Link(link.address)), replace=True)

    def _found(self, event: Any) -> None:
        event.preventDefault()
        title, name = event.target.elements.title.value.strip(), event.target.elements.name.value
        self._remember_name(name)
        visit = self._visits.connect(Membership.new(new_address()), Founding(title or _("Backgammon club"), name))
        event.target.reset()
        places.write_address(str(visit.link), replace=False)
        self._show(visit, "play")

    def _remember_name(self, name: str) -> None:
        if name.strip() and not self._seats.name:
            self._seats.rename(name.strip())

    def _paint(self) -> None:
        if not (visit := self._visits.shown):
            return
        client, trouble = visit.client, visit.trouble(js.navigator.onLine)
        door = None if client.me else client.parts.get("door")
        title = (door and door["title"]) or words.club_title(client.membership)
        if is_news("club-title", "text", title):
            element("club-title").textContent = title
            if self._app.screens.shown == "club":
                self._app.screens.show("club")
        if places.first_word(places.current()) in ("club", LOUNGE) and is_news("club", "address", visit.link.address):
            places.write_address(str(visit.link), replace=True)  # An organiser has changed the link.
        is_inside, is_lounge = bool(client.me) and not client.stopped, client.membership.home == LOUNGE
        update("club-trouble", textContent=trouble)
        update("club-forget", hidden=is_lounge or not (client.stopped and client.membership.title))
        update("club-connecting", hidden=bool(client.parts or trouble))
        update("club-door", hidden=not door or bool(client.wanted_table) or client.stopped)
        update("club-door-lock", hidden=not (door and door["locked"]))
        update("club-inside", hidden=not is_inside)
        update("club-invite", hidden=not is_inside or is_lounge)
        update("club-settings", hidden=not is_inside, href=f"#{Link(visit.link.address, 'settings')}")
        if is_inside:
            count = ngettext("{n} here now", "{n} here now", n := client.parts["club"]["here"])
            self._paint_inside(visit, ClubView(client, visit.ahead, self))
        else:
            count = ngettext("{n} member", "{n} members", n := door["members"] if door else 0)
        update("club-count", textContent=count.format(n=n) if n else "")

    def _paint_inside(self, visit: Visit, scene: ClubView) -> None:
        me, page, is_drawn = scene.me, visit.page.partition("/")[0], visit.client.showing == visit.page
        flags = pages.flags(scene, visit.page)
        if is_news("club", "flags", flags):
            element("club").dataset.flags = " ".join(flags)
        for name in PAGES:
            update(f"club-page-{name}", hidden=name != page or not is_drawn)
        for name, markup in (pages.frame(scene, page) | (PAGES[page](scene) if is_drawn else {})).items():
            _refill(name, markup)
        self._drawn = scene.actions
        if "wall" in flags:
            _fit_to_wall()
        update("club-own-name", value=me["name"])
        update("club-own-team", value=me["team"])
        update("club-new-title", value=scene.parts["club"]["title"])
        update("club-locked", hidden=not scene.parts["club"]["locked"])
        update("club-terms", textContent=describe(self._tournament_terms))
        update("club-own-page", href=scene.href(f"member/{me['id']}"))

    async def _tapped(self, event: Any) -> None:
        control = event.target.closest("button[data-do]")
        if not control or event.detail > 1 or not (visit := self._visits.shown):
            return
        question, style = control.getAttribute("data-ask"), "danger" if control.matches(".danger") else "primary"
        if note := control.getAttribute("aria-describedby"):
            question = element(note).textContent
        action = (self._fixed_buttons(visit) | self._drawn)[control.getAttribute("data-do")]
        if not question or await dialogs.confirm(control.textContent, question, control.textContent, style):
            if isawaitable(work := action()):
                await work
            self._after_acting()

    def _fixed_buttons(self, visit: Visit) -> dict[str, Callable[[], object]]:
        """Those of the markup, by their `data-do`."""
        client = visit.client
        return {
            "find": lambda: visit.find_opponent(self._app.settings.terms),
            "offer": lambda: self.offer_table(None),
            "terms": self._choose_tournament_terms,
            "invite": lambda: _show_link(visit, is_private=False),
            "private": lambda: _show_link(visit, is_private=True),
            "copy": _copy_link,
            "share": lambda: transfer.share(element("club-link").value),
            "forget": lambda: self._forget(client.membership.home),
            "link": lambda: self._save(visit, {"type": "link", "address": new_address(client.membership.home)}),
            "leave": lambda: client.send({"type": "leave"}),
            "export": lambda: client.send({"type": "export"}),
            "delete": lambda: client.send({"type": "delete"}),
        }

    def _submitted(self, event: Any) -> None:
        form, visit = event.target, self._visits.shown
        if not visit or not (kind := form.getAttribute("data-do")):
            return
        event.preventDefault()
        fields, send = form.elements, visit.client.send
        forms: dict[str, Callable[[], None]] = {
            "join": lambda: self._join(visit, fields.name.value, fields.password.value),
            "chat": lambda: send({"type": "chat", "text": fields.text.value}),
            "notice": lambda: send({"type": "notice", "text": fields.text.value}),
            "name": lambda: self._save(visit, {"type": "name", "name": fields.name.value}),
            "team": lambda: self._save(visit, {"type": "team", "team": fields.team.value}),
            "title": lambda: self._save(visit, {"type": "title", "title": fields.title.value}),
            "password": lambda: self._save(visit, {"type": "password", "password": fields.password.value}),
            "add": lambda: send({"type": "add", "tournament": visit.tournament, "name": fields.name.value}),
            "tournament": lambda: send(_new_tournament(fields, self._tournament_terms)),
        }
        forms[kind]()
        if kind in ("chat", "notice", "add", "password", "tournament"):
            form.reset()
        self._after_acting()

    def _after_acting(self) -> None:
        self._presence.show(self._visits.shown)
        self._paint()

    def _join(self, visit: Visit, name: str, password: str) -> None:
        self._remember_name(name)
        element("club-door-error").textContent = ""
        visit.client.join(name, password)

    def _save(self, visit: Visit, message: Message) -> None:
        visit.client.send(message)
        if visit.client.live:
            self._app.say(_("Saved."))  # A refusal takes its place.

    def _forget(self, home: str) -> None:
        self._visits.memberships.forget(home)
        self._app.go("club", replace=True)

    async def _choose_tournament_terms(self) -> None:
        self._tournament_terms = await self._app.choose_terms(self._tournament_terms) or self._tournament_terms

    async def offer_table(self, to: int | None) -> None:
        if (terms := await self._app.choose_terms(self._app.settings.terms)) and self._visits.shown:
            self._visits.shown.client.offer(terms, to)

    async def enter_result(self, tournament: int, match: Match) -> None:
        assert self._visits.shown
        client, players = self._visits.shown.client, match["players"]
        choices = [Choice(client.parts["entrants"]["names"][str(player)]) for player in players]
        if (won := await dialogs.ask(_("Who won?"), _("Everybody sees a correction."), *choices)) is not None:
            winner, loser, round_ = players[won], players[1 - won], match["round"]
            client.send({"type": "score", "tournament": tournament, "round": round_, "winner": winner, "loser": loser})

    async def play_computer(self) -> None:
        if self._app.matches.local and self._app.matches.local.is_running:
            self._app.go("")
        else:
            await self._app.new_match.against_computer()


def _with_clock(terms: Terms) -> Terms:
    return terms._replace(length=terms.length or Terms().length, clock=terms.clock or ClockSpeed.NORMAL)


def _new_tournament(fields: Any, terms: Terms) -> Message:
    element("club-new-tournament").open = False
    return {
        "type": "tournament",
        "title": fields.title.value,
        "format": fields.format.value,
        "terms": terms.to_json(),
        "wait": int(fields.wait.value),
        "boards": fields.boards.checked,
    }


async def _copy_link() -> None:
    element("club-copied").textContent = await sharing.copy_link("club-link")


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
    page = sharing.page_address(visit.client.site)
    link = f"{page}#{Link(membership.address, '', membership.secret if is_private else '')}"
    element("club-link").value, element("club-copied").textContent = link, ""
    element("club-link-title").textContent = _("Use on another device") if is_private else _("Invite people")
    sharing.draw_qr_code("club-qr", link)
    update("club-link-private", hidden=not is_private)
    update("club-link-loopback", hidden=not is_loopback(page))
    update("club-share", hidden=is_private or not transfer.can_share())
    element("club-link-dialog").showModal()
