"""Chat with the friend. Whatever is said goes into the page as text, never as markup."""

from typing import Any

from markupsafe import Markup

from game.i18n import _, ngettext
from game.online.talk import Said
from game.ui.markup import joined, tag
from game.ui.session.table_visit import TableVisit
from web.friend.page import FriendPage
from web.shell.app import App
from web.shell.dom import element, listen, on_click, update

LONGEST_NOTICE = 60


class Chat:
    def __init__(self, app: App, page: FriendPage) -> None:
        self._app, self._page = app, page
        self._visit: TableVisit | None = None
        self._told = self._read = 0  # Of the lines that the friend has said during this visit.
        self._shown: list[tuple[str, str, str]] = []
        element("tools").append(element("chat-open"))
        on_click("chat-open", self._open)
        listen(element("chat-form"), "submit", self._say)
        listen(element("chat-mute"), "change", lambda event: page.do(lambda it: it.mute(event.target.checked)))

    def paint(self, visit: TableVisit | None) -> None:
        if visit is not self._visit:
            self._visit, self._told, self._read = visit, 0, 0
        is_offered = bool(visit and visit.driver.number and not visit.client.stopped)
        update("chat-open", hidden=not is_offered)
        sheet = element("chat-sheet")
        if not visit or not is_offered:
            sheet.close()
            return
        talk = visit.client.talk
        if sheet.open or visit.seat.muted:
            self._told = self._read = talk.heard
        if talk.heard > self._told:
            self._told = talk.heard
            self._tell(visit.friend, [line for line in talk.chat if line.seat != visit.driver.seat][-1])
        unread = talk.heard - self._read
        label = ngettext("Chat, {n} unread", "Chat, {n} unread", unread).format(n=unread) if unread else _("Chat")
        update("chat-open", ariaLabel=label)
        update("chat-unread", textContent=str(unread or ""))
        if sheet.open:
            self._paint_lines(visit)

    def _tell(self, name: str, line: Said) -> None:
        notice = f"{name}: {line.text}"
        self._app.say(notice if len(notice) <= LONGEST_NOTICE else notice[: LONGEST_NOTICE - 1] + "…")

    def _paint_lines(self, visit: TableVisit) -> None:
        talk, driver = visit.client.talk, visit.driver
        said = [line for line in talk.chat if line.seat == driver.seat or not visit.seat.muted]
        lines = [("mine" if seat == driver.seat else "theirs", driver.name(seat), text) for _n, seat, text in said]
        lines += [("mine unsent", _("Sending…"), text) for text in talk.waiting]
        element("chat-mute").checked = visit.seat.muted
        update("chat-turn", hidden=not visit.is_my_turn)
        if lines == self._shown:
            return
        # Only what is new is added, so that a screen reader does not read it all again.
        box = element("chat-lines")
        same = next((n for n, pair in enumerate(zip(lines, self._shown, strict=False)) if pair[0] != pair[1]), None)
        same = min(len(lines), len(self._shown)) if same is None else same
        while box.childElementCount > same:
            box.lastElementChild.remove()
        box.insertAdjacentHTML("beforeend", joined(_bubble(*line) for line in lines[same:]))
        box.scrollTop, self._shown = box.scrollHeight, lines

    def _open(self) -> None:
        element("chat-sheet").showModal()
        element("chat-text").focus()
        self._page.paint()
        element("chat-lines").scrollTop = element("chat-lines").scrollHeight

    def _say(self, event: Any) -> None:
        event.preventDefault()
        field = element("chat-text")
        self._page.do(lambda visit: visit.client.talk.say(field.value))
        field.value = ""


def _bubble(style: str, speaker: str, text: str) -> Markup:
    return tag(f"p.{style}", tag("span.note", speaker), tag("bdi", text))
