"""What lies on the board: the invitation, the offer to join, any trouble, and the rematch."""

from typing import Any

import js

from game.i18n import _
from game.ui.friend import links, words
from game.ui.friend.client import Client
from game.ui.friend.sitting import Sitting
from web import transfer
from web.app import App
from web.dom import element, listen, on_click
from web.friend import sharing
from web.friend.dice_check import ALARMS, save_log
from web.friend.tables import Tables
from web.hooks import Entry

CARDS = ("invite", "join", "connecting", "trouble")


class Cards:
    def __init__(self, app: App, tables: Tables) -> None:
        self._app, self._tables, self._write = app, tables, app.screen.write
        self._card: str | None = None
        element("stage").append(*(element(f"{card}-card") for card in CARDS), element("line-notice"))
        element("result-text").after(element("rematch-lines"))
        element("invite-share").hidden = not transfer.can_share()
        for card in CARDS:
            on_click(f"{card}-close", tables.leave)
        on_click("invite-copy", self._copy)
        on_click("invite-share", lambda: transfer.share(element("invite-link").value))
        on_click("invite-qr", lambda: sharing.show_qr_code("invite-link"))
        on_click("invite-link", lambda: element("invite-link").select())
        listen(element("invite-name"), "change", lambda event: tables.do(lambda it: it.rename(event.target.value)))
        listen(
            element("invite-password"), "change", lambda event: tables.do(lambda it: it.client.lock(event.target.value))
        )
        listen(element("join-card"), "submit", self._join)
        on_click("trouble-resume", lambda: tables.do(lambda it: tables.enter(it.client.ticket.room)))
        on_click("trouble-reload", lambda: js.location.reload())
        on_click("trouble-log", lambda: tables.do(save_log))
        rematch = Entry(_("Rematch"), lambda: tables.do(_ask_for_rematch), self._offers_rematch, primary=True)
        app.hooks.endings.insert(0, rematch)

    def paint(self, sitting: Sitting | None) -> None:
        card, setback = self._card_for(sitting), words.setback(self._tables.setback)
        for name in CARDS:
            self._write(f"{name}-card", hidden=name != card)
        self._write("line-notice", textContent="" if card else setback)
        self._paint_rematch(sitting)
        if card == "trouble":
            self._paint_trouble(sitting.client if sitting else None)
        elif card and sitting:
            self._write(f"{card}-error", textContent=setback)
            if card == "invite":
                self._paint_invitation(sitting.client)
            elif card == "join":
                self._paint_offer(sitting.client)
        if card != self._card:
            self._card = card
            self._opened(card)

    def _card_for(self, sitting: Sitting | None) -> str | None:
        if not sitting:
            return "trouble" if self._tables.is_link_mistyped else None
        client = sitting.client
        if client.stopped:
            return "trouble"
        if sitting.driver.number:
            return None
        if not client.caught_up or client.log.matches:
            return "connecting"
        return "join" if client.seat is None else "invite"

    def _opened(self, card: str | None) -> None:
        if card in ("invite", "join"):
            element(f"{card}-name").value, element(f"{card}-password").value = self._tables.seats.name, ""
        if card in ("invite", "join", "trouble"):
            element(f"{card}-card").focus()
        if card in (None, "trouble"):
            element("qr-dialog").close()

    def _paint_invitation(self, client: Client) -> None:
        page = self._tables.page
        self._write("invite-terms", textContent=words.terms_line(client.next_terms))
        self._write("invite-link", value=links.invitation(page, client.ticket.room))
        self._write("invite-loopback", hidden=not links.is_loopback(page))
        self._write("invite-locked", hidden=not client.talk.locked)

    def _paint_offer(self, client: Client) -> None:
        sender = client.talk.names[0]
        title = _("{name} invites you to play").format(name=sender) if sender else _("You are invited to play")
        self._write("join-title", textContent=title)
        self._write("join-terms", textContent=words.terms_line(client.log.terms))
        self._write("join-lock", hidden=not client.talk.locked)
        self._write("join", disabled=bool(client.ticket.pending))

    def _paint_trouble(self, client: Client | None) -> None:
        code = (client and client.trouble) or "mistyped"
        title, text = words.ending(code)
        self._write("trouble-card", className="card alarm" if code in ALARMS else "card")
        self._write("trouble-title", textContent=title)
        self._write("trouble-text", textContent=text)
        self._write("trouble-detail", textContent=client.detail if client and code in ALARMS else "")
        self._write("trouble-log", hidden=not (client and client.entries and code in ALARMS))
        self._write("trouble-resume", hidden=code != "replaced")
        self._write("trouble-reload", hidden=code != "version")

    def _paint_rematch(self, sitting: Sitting | None) -> None:
        lines = []
        if sitting and sitting.driver.number and not sitting.client.log.playing:
            lines = words.rematch_lines(sitting.client.log, sitting.driver.seat, sitting.friend)
        self._write("rematch-lines", textContent="\n".join(lines), hidden=not lines)

    def _offers_rematch(self) -> bool:
        sitting = self._tables.sitting
        return bool(sitting and sitting.client.would_take({"type": "rematch"}))

    async def _copy(self) -> None:
        self._app.say(await sharing.copy("invite-link"))

    def _join(self, event: Any) -> None:
        def join(sitting: Sitting) -> None:
            sitting.rename(element("join-name").value)
            sitting.client.join(element("join-password").value)

        event.preventDefault()
        self._tables.do(join)


def _ask_for_rematch(sitting: Sitting) -> None:
    sitting.client.decide({"type": "rematch"})
