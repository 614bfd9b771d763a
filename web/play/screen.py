"""Writes a view into the page."""

import asyncio
from typing import Any

from js import document
from markupsafe import Markup

from game.i18n import _
from game.ui.session.view import View
from game.ui.shell.markup import joined, tag
from web.shell.dom import element, is_news, set_attribute, update
from web.shell.hooks import EndButton, Waiting

WARNING_SECONDS = 8
ANNOUNCEMENTS_KEPT = 8


def show(view: View, endings: list[EndButton], warning: str) -> None:
    focused = document.activeElement
    _show_scoreboard(view)
    _show_controls(view)
    _show_cards(view, endings)
    _warn(warning)
    if is_news("board", "state", (view.phase, view.xgid)):
        set_attribute(element("board"), "data-xgid", view.xgid)
        set_attribute(element("board"), "data-phase", view.phase)
    if is_news("page", "in-match", view.phase != "idle"):
        document.documentElement.classList.toggle("in-match", view.phase != "idle")
    if is_news("game", "controls", (view.phase, view.actions, view.looking_at is None)):
        _keep_focus(focused, view)


def show_waiting(waiting: list[Waiting]) -> None:
    update("waiting", innerHTML=joined(map(_card, sorted(waiting, key=lambda item: not item.urgent))))


def announce(text: str) -> None:
    """For a screen reader alone."""
    log = element("announcer")
    log.insertAdjacentHTML("beforeend", tag("p", text))
    if log.childElementCount > ANNOUNCEMENTS_KEPT:
        log.firstElementChild.remove()


def _warn(warning: str) -> None:
    """Its place may be below the fold, so a new warning first lies over the page for a while."""
    if is_news("warning", "text", warning):
        update("warning", textContent=warning, hidden=not warning)
        classes = element("warning").classList
        classes.add("fresh")
        asyncio.get_event_loop().call_later(WARNING_SECONDS, classes.remove, "fresh")


def _show_scoreboard(view: View) -> None:
    position = view.scene.position
    for side, player, pips in (("my", view.me, position.my_pips), ("their", view.them, position.their_pips)):
        update(f"{side}-name", textContent=player.name)
        update(f"{side}-caption", textContent=player.caption)
        update(f"{side}-pips", textContent=str(pips))
    update("score", textContent=f"{view.me.score} : {view.them.score}")
    update("match-label", textContent=view.label)
    update("status", textContent=view.status)
    update("length-note", textContent=view.note)


def _show_controls(view: View) -> None:
    for name in ("roll", "undo", "done", "pause", "hint", "take-back"):
        update(name, disabled=name not in view.actions)
    for name in ("resign", "end-session", "next-game", "new-match", "result-close"):
        update(name, hidden=name not in view.actions)
    may_double = "double" in view.actions and "undo" not in view.actions
    update("double", hidden=not may_double)  # It takes the place of Undo, which has nothing to take back yet.
    update("undo", hidden=may_double)
    update("hint", hidden=not view.allows_coach)
    update("dicepad", hidden=not view.by_hand, disabled=view.phase != "roll")  # It keeps its row between rolls.
    update("next-title", hidden=not view.is_under_way)
    update("pause", hidden=not view.can_pause)
    update("take-back", hidden=not view.can_pause)
    update("pause-label", textContent=_("Resume") if view.phase == "paused" else _("Pause"))
    for name in ("match-to", "choose-terms"):
        update(name, disabled="length" not in view.actions)
    if is_news("match-to", "length", view.length):
        for radio in element("match-to").elements:
            radio.checked = radio.value == str(view.length)


def _show_cards(view: View, endings: list[EndButton]) -> None:
    update("paused", hidden=view.phase != "paused")
    for name, card in (("offer", view.offer), ("result", view.result)):
        update(name, hidden=card is None)
        if card:
            update(f"{name}-title", textContent=card[0])
            update(f"{name}-text", textContent=card[1])
    if is_news("result", "cheer", view.cheer):
        element("result").dataset.cheer = view.cheer
    buttons = (tag("button.primary" if it.primary else "button", it.label, value=n) for n, it in enumerate(endings))
    update("result-actions", innerHTML=joined(buttons))


def _card(item: Waiting) -> Markup:
    words = tag("span", item.title), " ", tag("span.note", item.note)
    return tag("li", tag("a.explained.urgent" if item.urgent else "a.explained", *words, href=f"#{item.address}"))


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
        element("earlier").focus() if view.looking_at is not None else focus_board()


def focus_board() -> None:
    element("board").querySelector('[tabindex="0"]').focus()
