"""What lies on the board: the invitation, the offer to join, the wait for the sender, any trouble, and the rematch."""

import asyncio
from typing import Any

import js

from game.i18n import _
from game.online import links
from game.online.client import Client
from game.ui.friend import words
from game.ui.friend.table_visit import TableVisit
from game.ui.shell.names import describe
from web.friend.dice_check import ALARMS, save_log
from web.friend.page import FriendPage
from web.shell import sharing, transfer
from web.shell.app import App
from web.shell.dom import element, listen, on_click, update
from web.shell.hooks import EndButton

CARDS = ("invite", "join", "connecting", "away", "trouble")
TYPING_SECONDS = 2  # A slow typist must not use up the passwords that the relay allows.


def show_qr_code(box: str) -> None:
    sharing.draw_qr_code("qr-picture", element(box).value)
    element("qr-dialog").showModal()


class Cards:
    def __init__(self, app: App, page: FriendPage) -> None:
        self._app, self._page = app, page
        self._card: tuple[str | None, TableVisit | None] = None, None
        self._typing: dict[str, asyncio.TimerHandle] = {}
        element("stage").append(*(element(f"{card}-card") for card in CARDS), element("line-notice"))
        element("result-text").after(element("rematch-lines"))
        element("invite-share").hidden = not transfer.can_share()
        for card in ("invite", "join", "connecting", "trouble"):
            on_click(f"{card}-close", page.leave)
        on_click("away-play", app.new_match.against_computer)
        on_click("invite-change", lambda: element("choose-terms").click())
        on_click("invite-another", page.open_table)
        on_click("invite-withdraw", lambda: page.visit and page.give_up(page.visit.seat))
        on_click("invite-unlock", self._unlock)
        on_click("invite-copy", self._copy)
        on_click("invite-share", lambda: transfer.share(element("invite-link").value))
        on_click("invite-qr", lambda: show_qr_code("invite-link"))
        on_click("invite-link", lambda: element("invite-link").select())
        for field in ("invite-name", "invite-password"):
            listen(element(field), "input", lambda event: self._typed(event.target.id))
            listen(element(field), "change", lambda _event: self._finish_typing())
        listen(js.document, "visibilitychange", lambda _event: self._finish_typing())
        listen(element("join-card"), "submit", self._join)
        on_click("trouble-resume", lambda: page.do(lambda it: page.enter(it.seat.room, from_other_device=True)))
        on_click("trouble-reload", lambda: js.location.reload())
        on_click("trouble-log", lambda: page.do(save_log))
        rematch = EndButton(_("Rematch"), lambda: page.do(self._ask_for_rematch), self._offers_rematch, primary=True)
        app.hooks.endings.insert(0, rematch)

    def paint(self, visit: TableVisit | None) -> None:
        card = visit.card if visit else "trouble" if self._page.is_link_mistyped else None
        setback = words.setback(self._page.setback)
        for name in CARDS:
            update(f"{name}-card", hidden=name != card)
        update("line-notice", textContent="" if card else setback)
        self._paint_rematch(visit)
        if card == "trouble":
            self._paint_trouble(visit.client if visit else None)
        elif card == "away" and visit:
            update("away-title", textContent=_("{name} is not at the table yet").format(name=visit.friend))
        elif card and visit:
            is_saving = card == "invite" and visit.client.trouble == "too-many-tries"
            update(f"{card}-error", textContent="" if is_saving else setback)
            if card == "invite":
                self._paint_invitation(visit.client)
            elif card == "join":
                self._paint_offer(visit.client)
        if (card, visit) != self._card:
            self._card = card, visit
            self._opened(card)

    def _opened(self, card: str | None) -> None:
        if card in ("invite", "join"):
            element(f"{card}-name").value, element(f"{card}-password").value = self._page.seats.name, ""
        if card in ("invite", "join", "trouble"):
            element(f"{card}-card").focus(preventScroll=True)
        if card in (None, "trouble"):
            element("qr-dialog").close()

    def _paint_invitation(self, client: Client) -> None:
        address = self._page.address
        update("invite-terms", textContent=describe(client.next_terms))
        update("invite-earlier", hidden=not self._page.is_offered_again)
        update("invite-link", value=links.invitation(address, client.credentials.room))
        update("invite-loopback", hidden=not links.is_loopback(address))
        is_saving = client.talk.is_saving("password") or "invite-password" in self._typing
        is_saving_more = client.talk.is_saving("name") or client.next_terms != client.log.terms
        update("invite-saving", hidden=not (is_saving or is_saving_more))
        update("invite-locked", hidden=is_saving or not client.talk.locked)
        update("invite-slow", hidden=not client.next_terms.clock.days)

    def _paint_offer(self, client: Client) -> None:
        sender = client.talk.names[0]
        title = _("{name} invites you to play").format(name=sender) if sender else _("You are invited to play")
        update("join-title", textContent=title)
        update("join-terms", textContent=describe(client.log.terms))
        update("join-slow", hidden=not client.log.is_slow)
        update("join-in-app", hidden=not (client.log.is_slow and sharing.is_iphone_browser()))
        update("join-lock", hidden=not client.talk.locked)
        update("join", disabled=bool(client.credentials.pending))

    def _paint_trouble(self, client: Client | None) -> None:
        code = (client and client.trouble) or "mistyped"
        title, text = words.ending(code)
        update("trouble-card", className="card alarm" if code in ALARMS else "card")
        update("trouble-title", textContent=title)
        update("trouble-text", textContent=text)
        update("trouble-detail", textContent=client.detail if client and code in ALARMS else "")
        update("trouble-log", hidden=not (client and client.entries and code in ALARMS))
        update("trouble-resume", hidden=code != "replaced")
        update("trouble-reload", hidden=code != "version")

    def _paint_rematch(self, visit: TableVisit | None) -> None:
        lines = []
        if visit and visit.may_have_rematch and not visit.client.log.playing:
            lines = words.rematch_lines(visit.client.log, visit.seat, visit.tally, visit.friend)
        update("rematch-lines", textContent="\n".join(lines), hidden=not lines)

    def _offers_rematch(self) -> bool:
        """The button stays after it is pressed, or another would slide under a second tap."""
        visit = self._page.visit
        is_open = visit and visit.may_have_rematch and not (visit.client.stopped or visit.seat.has_friend_left)
        return bool(visit and is_open and visit.client.log.is_over)

    def _ask_for_rematch(self, visit: TableVisit) -> None:
        if not visit.client.decide({"type": "rematch"}):
            self._app.say(_("Waiting for {name} to agree to a rematch.").format(name=visit.friend))

    async def _copy(self) -> None:
        self._app.say(await sharing.copy_link("invite-link"))

    def _typed(self, field: str) -> None:
        """Nothing has to be confirmed. The first letter of a password locks the table, and the rest follows."""
        if timer := self._typing.get(field):
            timer.cancel()
        else:
            self._send(field)
        self._typing[field] = asyncio.get_event_loop().call_later(TYPING_SECONDS, self._finish_typing)
        self._page.paint()

    def _unlock(self) -> None:
        element("invite-password").value = ""
        self._send("invite-password")

    def _finish_typing(self) -> None:
        while self._typing:
            field, timer = self._typing.popitem()
            timer.cancel()
            self._send(field)

    def _send(self, field: str) -> None:
        text, is_name = element(field).value, field == "invite-name"
        if self._card[0] == "invite":
            self._page.do(lambda visit: visit.rename(text) if is_name else visit.client.talk.set_password(text))

    def _join(self, event: Any) -> None:
        event.preventDefault()
        self._page.do(lambda visit: visit.join(element("join-name").value, element("join-password").value))
