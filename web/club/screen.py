"""The list of clubs and a club's own screen: follows their addresses, and does what is tapped."""

from collections.abc import Callable, Mapping
from inspect import isawaitable
from typing import Any

import js

from game.i18n import _
from game.online.club import links
from game.online.club.client import Outcome
from game.online.club.links import Link
from game.online.club.memberships import Founding, Membership, new_address
from game.online.club.messages import Join, Message
from game.online.club.parts import Match
from game.online.club.protocol import LOUNGE_ADDRESS
from game.ui.club import words
from game.ui.club.feedback import SETTINGS
from game.ui.club.pages import PAGES
from game.ui.club.pieces import ClubView
from game.ui.club.visits import Visit
from game.ui.shell.markup import joined, tag
from web.club import link_sheet
from web.club.forms import ResultForm, TournamentForm
from web.club.painting import paint
from web.club.presence import Presence
from web.shell import attention, dialogs, places, sharing, transfer
from web.shell.app import App
from web.shell.dom import element, fill, is_news, listen, start
from web.shell.storage import ask_to_keep


class ClubScreen:
    def __init__(self, app: App) -> None:
        self._app, self._presence = app, Presence(app, self._heard)
        self._visits, self._seats = self._presence.visits, self._presence.seats
        self._tournament_form, self._result_form = TournamentForm(app), ResultForm(self._send)
        self._scene: ClubView | None = None  # As it was last drawn.
        listen(element("club"), "click", self._tapped)
        listen(element("club"), "submit", self._submitted)
        listen(element("club"), "input", self._typed)
        listen(js.window, "resize", lambda _event: self._paint())
        listen(element("clubs-new"), "submit", self._found)
        sharing.add_paste_form(app, "clubs")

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
            self._show(visit, link.page if link.page.partition("/")[0] in (*PAGES, "claim") else "play")

    async def _offer_table(self, visit: Visit, to: int) -> None:
        if to and visit.client.me and (offer := visit.client.me["offer"]):
            loss = _("You can offer one table at a time, so this one will close: {terms}.")
            if not await dialogs.confirm(_("Challenge"), loss.format(terms=words.terms_line(offer)), _("Continue")):
                return
        if terms := await self._app.choose_terms(self._app.settings.terms):
            visit.client.offer(terms, to)

    def ask_result(self, tournament: int, match: Match, names: Mapping[int, str]) -> None:
        if self._scene:
            self._result_form.ask(self._scene, tournament, match, names)

    def has_seat(self, room: str) -> bool:
        return self._seats.find(room) is not None

    def could_notify(self) -> bool:
        return attention.permission() == "default"

    async def _play_computer(self) -> None:
        if self._app.matches.local and self._app.matches.local.is_running:
            self._app.go("")
        else:
            await self._app.new_match.against_computer()

    def _show_list(self, is_mistyped: bool) -> None:
        def link(club: Membership) -> object:
            visit = self._visits.by_home.get(club.home)
            is_waiting = club.founding or (visit and visit.client.outbox.waiting)
            note = tag("span.note", _("Waiting for the server…")) if is_waiting else ""
            return tag("a.button.explained", tag("bdi", club.title), note, href=f"#{Link(club.address)}")

        fill("clubs-own", joined(map(link, self._visits.listed())))
        element("clubs-mistyped").hidden = not is_mistyped
        element("clubs-new").elements.name.value = self._seats.name
        self._app.show("clubs")

    def _show(self, visit: Visit, page: str) -> None:
        if visit is self._visits.shown and page != visit.page:
            visit.feedback.forget()
        visit.page = page
        places.write_address(str(visit.link), replace=True)
        self._visits.shown = visit
        self._paint()
        self._app.show("club")
        self._presence.show(visit)

    async def _move_in(self, link: Link) -> None:
        membership = Membership(link.address, link.secret, link_kept=True)
        held = self._visits.memberships.by_home().get(membership.home)
        if not held or held.secret != link.secret:
            loss = _("This browser will no longer be the member that it is there now.") if held and held.title else ""
            if not await sharing.trusts_private_link(_("Be this member on this device?"), _("Continue"), loss):
                return
            self._visits.memberships.save(membership)
            self._visits.hang_up(membership.home)
        self._app.go(str(Link(link.address)), replace=True)

    def _found(self, event: Any) -> None:
        event.preventDefault()
        fields = event.target.elements
        title, name = fields.title.value.strip() or _("Backgammon club"), fields.name.value
        self._remember_name(name)
        membership = Membership.new(new_address())._replace(title=title, founding=Founding(title, name))
        self._visits.memberships.save(membership)
        start(ask_to_keep())
        visit = self._visits.connect(membership)
        event.target.reset()
        places.write_address(str(visit.link), replace=False)
        self._show(visit, "play")

    def _remember_name(self, name: str) -> None:
        if name.strip() and not self._seats.name:
            self._seats.rename(name.strip())

    def _heard(self, outcomes: list[Outcome]) -> None:
        for done in (command for command, refusal in outcomes if command and not refusal):
            if done["type"] == "leave" or done["type"] == "delete":
                self._app.go("club", replace=True)
                self._app.say(_("You have left the club.") if done["type"] == "leave" else _("The club is deleted."))
                return
            if done["type"] == "tournament":
                element("club-new-tournament").open = False
            elif done["type"] == "rename":
                element("club-rename").reset()
            elif done["type"] == "join" and (visit := self._visits.shown) and visit.page.startswith("claim"):
                self._show(visit, "play")
        self._paint()

    def _paint(self) -> None:
        if not (visit := self._visits.shown):
            return
        if visit.client.me and visit.page.startswith("claim"):
            text = _("You are {name} here already. To be another player, leave the club and open the link again.")
            self._app.say(text.format(name=visit.client.me["name"]))
            self._show(visit, "play")
            return
        name = (visit.door and visit.door.get("former")) or self._seats.name
        if is_news("club-door", "name", (visit.link.address, name)):
            element("club-door").elements.name.value = name
        self._scene = ClubView(visit, self) if visit.client.me and not visit.client.stopped else None
        paint(self._app, visit, self._scene)

    async def _tapped(self, event: Any) -> None:
        control = event.target.closest("button[data-do]")
        if not control or event.detail > 1 or not (visit := self._visits.shown):
            return
        question, style = control.getAttribute("data-ask"), "danger" if control.matches(".danger") else "primary"
        if note := control.getAttribute("aria-describedby"):
            question = f"{words.club_title(visit.client.membership)}: {element(note).textContent}"
        actions = self._fixed_buttons(visit, control.value) | (self._scene.actions if self._scene else {})
        action = actions[control.getAttribute("data-do")]
        if not question or await dialogs.confirm(control.textContent, question, control.textContent, style):
            if isawaitable(work := action()):
                await work
            self._after_acting()

    def _fixed_buttons(self, visit: Visit, value: str) -> dict[str, Callable[[], object]]:
        """Those that need the browser, or are in the markup, by their `data-do`."""
        client, seen = visit.client, visit.link.address
        return {
            "find": lambda: visit.find_opponent(self._app.settings.terms),
            "offer": lambda: self._offer_table(visit, int(value or 0)),
            "computer": self._play_computer,
            "terms": self._tournament_form.choose_terms,
            "invite": lambda: link_sheet.show_invitation(visit),
            "private": lambda: link_sheet.show_private(visit),
            "claim": lambda: link_sheet.show_claim(visit),
            "print": lambda: js.window.print(),
            "notify": lambda: js.Notification.requestPermission(),
            "kept": lambda: client.store(client.membership._replace(link_kept=True)),
            "copy": link_sheet.copy,
            "share": lambda: transfer.share(element("club-link").value),
            "link": lambda: client.send({"type": "link", "address": new_address(client.membership.home), "seen": seen}),
            "unlock": lambda: self._unlock(visit),
            "leave": lambda: client.send({"type": "leave"}),
            "export": lambda: client.send({"type": "export"}),
            "delete": lambda: client.send({"type": "delete"}),
        }

    def _submitted(self, event: Any) -> None:
        form, visit = event.target, self._visits.shown
        if not visit or not (kind := form.getAttribute("data-do")):
            return
        event.preventDefault()
        fields = form.elements
        commands: dict[str, Callable[[], Message]] = {
            "join": lambda: self._join(visit, fields.name.value, fields.password.value),
            "chat": lambda: {"type": "chat", "text": fields.text.value},
            "notice": lambda: {"type": "notice", "text": fields.text.value},
            "name": lambda: {"type": "name", "name": fields.name.value},
            "team": lambda: {"type": "team", "team": fields.team.value},
            "title": lambda: {"type": "title", "title": fields.title.value},
            "password": lambda: {"type": "password", "password": fields.password.value},
            "rename": lambda: {"type": "rename", "member": visit.number, "name": fields.name.value},
            "add": lambda: {"type": "add", "tournament": visit.number, "name": fields.name.value},
            "tournament": lambda: self._tournament_form.command(fields),
        }
        visit.feedback.forget(kind)
        self._send(commands[kind]())
        if kind in ("chat", "notice", "add"):
            form.reset()
            element(f"club-status-{kind}").scrollIntoView(block="nearest")

    def _typed(self, event: Any) -> None:
        """What a form was told is no longer about what it holds."""
        form = event.target.closest("form[data-do]")
        if form and self._visits.shown and (kind := form.getAttribute("data-do")) in SETTINGS:
            self._visits.shown.feedback.forget(kind)
            self._paint()

    def _send(self, command: Message) -> None:
        if self._visits.shown:
            self._visits.shown.client.send(command)
            self._after_acting()

    def _after_acting(self) -> None:
        if self._visits.shown:
            self._visits.shown.feedback.forget_the_rest()
        self._presence.show(self._visits.shown)
        self._paint()

    def _join(self, visit: Visit, name: str, password: str) -> Message:
        start(ask_to_keep())
        join = Join(type="join", name=name, password=password)
        if visit.page.startswith("claim/") and visit.claimed_name:
            return {**join, "claim": visit.page.split("/")[1]}
        self._remember_name(name)
        return join

    def _unlock(self, visit: Visit) -> None:
        element("club-password").value = ""
        visit.client.send({"type": "password", "password": ""})
