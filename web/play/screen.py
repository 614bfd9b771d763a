"""Writes a view into the page."""

import asyncio
from typing import Any

from js import document

from game.i18n import _
from game.ui.session.view import View
from web.shell.dom import button, element
from web.shell.hooks import EndButton

NOTICE_SECONDS = 3.5
WARNING_SECONDS = 8
ANNOUNCEMENTS_KEPT = 8


class Screen:
    """Remembers what it wrote, since most taps change little and each call into the DOM costs."""

    def __init__(self) -> None:
        self.endings: list[EndButton] = []
        self._written: dict[tuple[str, str], object] = {}
        self._notice_timer: asyncio.TimerHandle | None = None

    def show(self, view: View, endings: list[EndButton], warning: str) -> None:
        focused = document.activeElement
        self._show_scoreboard(view)
        self._show_controls(view)
        self._show_cards(view, endings)
        self._warn(warning)
        board = element("board")
        if self._differs("board", "xgid", view.xgid):
            board.setAttribute("data-xgid", view.xgid) if view.xgid else board.removeAttribute("data-xgid")
        if self._differs("board", "phase", view.phase):
            board.setAttribute("data-phase", view.phase)
        if self._differs("game", "controls", (view.phase, view.actions)):
            _keep_focus(focused, view)

    def say(self, text: str) -> None:
        """A brief notice. An empty one clears the last."""
        if self._notice_timer:
            self._notice_timer.cancel()
        self.write("notice", textContent=text)
        self._notice_timer = asyncio.get_event_loop().call_later(NOTICE_SECONDS, self.say, "") if text else None

    def announce(self, text: str) -> None:
        """For a screen reader alone."""
        log, line = element("announcer"), document.createElement("p")
        line.textContent = text
        log.append(line)
        if log.childElementCount > ANNOUNCEMENTS_KEPT:
            log.firstElementChild.remove()

    def write(self, name: str, **properties: object) -> None:
        """Sets properties of the element with this id."""
        for key, value in properties.items():
            if self._differs(name, key, value):
                setattr(element(name), key, value)

    def _warn(self, warning: str) -> None:
        """Its place may be below the fold, so a new warning first lies over the page for a while."""
        if self._differs("warning", "text", warning):
            self.write("warning", textContent=warning, hidden=not warning)
            classes = element("warning").classList
            classes.add("fresh")
            asyncio.get_event_loop().call_later(WARNING_SECONDS, classes.remove, "fresh")

    def _show_scoreboard(self, view: View) -> None:
        position = view.scene.position
        for side, player, pips in (("my", view.me, position.my_pips), ("their", view.them, position.their_pips)):
            self.write(f"{side}-name", textContent=player.name)
            self.write(f"{side}-caption", textContent=player.caption)
            self.write(f"{side}-pips", textContent=str(pips))
        self.write("score", textContent=f"{view.me.score} : {view.them.score}")
        self.write("match-label", textContent=view.label)
        self.write("status", textContent=view.status)
        self.write("length-note", textContent=view.note)

    def _show_controls(self, view: View) -> None:
        for name in ("double", "roll", "undo", "done", "pause"):
            self.write(name, disabled=name not in view.actions)
        for name in ("resign", "next-game", "new-match"):
            self.write(name, hidden=name not in view.actions)
        self.write("double", hidden=not view.has_cube)
        self.write("pause", hidden=not view.pausable)
        self.write("pause-label", textContent=_("Resume") if view.phase == "paused" else _("Pause"))
        self.write("match-to", disabled="length" not in view.actions)
        if self._differs("match-to", "length", view.length):
            element("match-to").querySelector(f'[value="{view.length}"]').checked = True

    def _show_cards(self, view: View, endings: list[EndButton]) -> None:
        self.write("paused", hidden=view.phase != "paused")
        for name, card in (("offer", view.offer), ("result", view.result)):
            self.write(name, hidden=card is None)
            if card:
                self.write(f"{name}-title", textContent=card[0])
                self.write(f"{name}-text", textContent=card[1])
        if endings != self.endings:
            self.endings = endings
            buttons = (button(entry.label, index, "primary" * entry.primary) for index, entry in enumerate(endings))
            element("result-actions").replaceChildren(*buttons)

    def _differs(self, name: str, key: str, value: object) -> bool:
        differs = self._written.get((name, key), self) != value
        self._written[name, key] = value
        return differs


def _keep_focus(focused: Any, view: View) -> None:
    """For a player on the keyboard: goes to a card as it opens, and back to the board from a control that has gone."""
    if not focused or not focused.matches("#game :focus-visible:not(textarea, [type=text])"):
        return
    if view.result or view.offer:
        # An offer itself takes the focus, so that an Enter meant for something else neither takes nor passes.
        card = element("result" if view.result else "offer")
        card.tabIndex = -1
        ((view.result and card.querySelector(".primary:not([hidden])")) or card).focus()
    elif focused.matches(":disabled") or not focused.getClientRects().length:
        element("board").querySelector('[tabindex="0"]').focus()
