"""Chat with the friend, beside the board or below it. Whatever is said goes into the page as text, never as markup."""

from typing import Any

import js
from markupsafe import Markup

from game.i18n import _, ngettext
from game.online.protocol import LOUNGE, club_of
from game.online.talk import phrases, translated
from game.ui.friend.table_visit import TableVisit
from game.ui.shell.markup import joined, tag
from web.friend.page import FriendPage
from web.shell.app import App
from web.shell.dom import element, fill, listen, on_button, on_click, update

LONGEST_NOTICE = 60


class Chat:
    def __init__(self, app: App, page: FriendPage) -> None:
        self._app, self._page = app, page
        self._visit: TableVisit | None = None
        self._is_open = False
        self._watcher: Any = None  # While the chat is in sight, a phone's Back closes it, and not the table.
        self._told = 0  # The latest line that was put on the status line.
        self._shown: list[tuple[str, str, str]] = []
        element("tools").append(element("chat-open"))
        element("table-extras").prepend(element("chat"))
        fill("chat-phrases", joined(tag("button", shown, value=sent) for sent, shown in phrases().items()))
        on_click("chat-open", lambda: self._set_open(not self._is_open))
        on_click("chat-close", lambda: self._set_open(False))
        listen(element("chat-form"), "submit", self._submit)
        on_button("chat-phrases", lambda phrase: page.do(lambda it: it.say_phrase(phrase)))
        listen(element("chat-mute"), "change", lambda event: page.do(lambda it: it.mute(event.target.checked)))
        listen(element("chat-free"), "change", lambda event: self._allow_free_text(event.target.checked))

    def paint(self, visit: TableVisit | None) -> None:
        if visit is not self._visit:
            self._visit, self._is_open, self._told = visit, False, visit.seat.heard if visit else 0
        is_offered = bool(visit and visit.driver.number and visit.driver.seats and not visit.client.stopped)
        update("chat-open", hidden=not is_offered, ariaExpanded=str(self._is_open).lower())
        update("chat", hidden=not (is_offered and self._is_open))
        self._watch_for_back(is_offered and self._is_open and self._app.screens.is_at_table)
        if not visit or not is_offered:
            return
        is_in_sight = self._app.screens.is_at_table and not js.document.hidden
        if visit.client.live and (visit.seat.muted or (self._is_open and is_in_sight)):
            visit.read_chat()
        if news := visit.client.talk.unread(max(self._told, visit.seat.read)):
            self._told, notice = news[-1]["n"], f"{visit.friend}: {translated(news[-1]['text'])}"
            if is_in_sight:
                self._app.say(notice if len(notice) <= LONGEST_NOTICE else notice[: LONGEST_NOTICE - 1] + "…")
        unread = visit.seat.unread
        label = ngettext("Chat, {n} unread", "Chat, {n} unread", unread).format(n=unread) if unread else _("Chat")
        update("chat-open", ariaLabel=label)
        update("chat-unread", textContent=str(unread or ""))
        if self._is_open:
            self._paint_controls(visit)
            self._paint_lines(visit)

    def _watch_for_back(self, is_wanted: bool) -> None:
        if is_wanted and not self._watcher and hasattr(js, "CloseWatcher"):  # Safari has none, nor a Back button.
            self._watcher = js.CloseWatcher.new()
            listen(self._watcher, "close", lambda _event: self._set_open(False))
        elif self._watcher and not is_wanted:
            self._watcher = self._watcher.destroy()

    def _paint_controls(self, visit: TableVisit) -> None:
        talk, with_stranger = visit.client.talk, club_of(visit.client.credentials.room) == LOUNGE
        is_free = not with_stranger or all(talk.free_chat)
        update("chat-form", hidden=not is_free)
        update("chat-stranger", hidden=not with_stranger)
        update("chat-limited", hidden=is_free)
        if not talk.is_saving("free_chat"):
            element("chat-free").checked = talk.free_chat[visit.driver.seat]
        element("chat-mute").checked = visit.seat.muted

    def _paint_lines(self, visit: TableVisit) -> None:
        talk, driver = visit.client.talk, visit.driver
        said = [(it["seat"], it["text"]) for it in talk.chat if it["seat"] == driver.seat or not visit.seat.muted]
        lines = [("mine" if seat == driver.seat else "theirs", driver.name(seat), text) for seat, text in said]
        lines += [("mine.unsent", _("Sending…"), text) for text in talk.waiting]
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

    def _set_open(self, is_open: bool) -> None:
        """The text box is left without the focus, since a phone's keyboard would cover the board."""
        self._is_open = is_open
        self._app.say("")
        self._page.paint()
        element("chat" if is_open else "chat-open").focus(preventScroll=True)
        if is_open:
            element("chat-lines").scrollTop = element("chat-lines").scrollHeight
            element("chat").scrollIntoView(block="nearest")
        else:
            js.window.scrollTo(0, 0)

    def _allow_free_text(self, allowed: bool) -> None:
        self._page.do(lambda visit: visit.client.talk.set({"type": "free_chat", "free_chat": allowed}))

    def _submit(self, event: Any) -> None:
        event.preventDefault()
        self._page.do(lambda visit: visit.client.talk.say(element("chat-text").value))
        element("chat-text").value = ""


def _bubble(style: str, speaker: str, text: str) -> Markup:
    return tag(f"p.{style}", tag("span.note", speaker), " ", tag("bdi", translated(text)))
