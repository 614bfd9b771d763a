"""No second tap of a double tap may land on what the first uncovered, and no second Enter either."""

from typing import Any

from js import document

from web.shell.dom import listen

TARGETS = "button, a, label, select, summary, .board, .card"
WAYS_ON = ".screen footer .primary, #next-table"  # Such as a lesson's Next, which takes the focus from Done.
# A second tap would undo the first, or do it twice.
ONCE = "#pause, #take-back, #rollout-start, #transcribe-delete, .club-entry button"
QUICK_MS = 400
READING_MS = 1000  # Nobody has read what a way on would take away, so even a slow second tap was not meant for it.
NEAR_PIXELS = {"touch": 30, "pen": 16}
STILL_PIXELS = 5  # A mouse barely moves in a double click.


class SecondTapGuard:
    def __init__(self) -> None:
        self._last = (0.0, 0j, "")  # When, where, and on what.
        self._enter = (-QUICK_MS, "")  # When it was last pressed, and what it would have done.
        listen(document, "click", self._judge, capture=True)
        listen(document, "keydown", self._judge_key, capture=True)

    def _judge_key(self, event: Any) -> None:
        if getattr(event, "key", None) != "Enter":  # A browser's autofill sends key events with no key.
            self._enter = (-QUICK_MS, "")
            return
        when, first = self._enter
        target = document.querySelector("#game:not([hidden]) #result:not([hidden])") or event.target.closest(WAYS_ON)
        name = _name(target) if target else ""
        if name not in ("", first) and event.timeStamp - when < QUICK_MS:
            event.preventDefault()
            event.stopImmediatePropagation()
        else:
            self._enter = event.timeStamp, name

    def _judge(self, event: Any) -> None:
        if not event.detail:  # Made by a key, or by the page itself.
            return
        target = event.target.closest(TARGETS)
        name = _name(target) if target else ""
        when, where, first = self._last
        tap = event.timeStamp, complex(event.clientX, event.clientY), name
        is_near = abs(tap[1] - where) <= NEAR_PIXELS.get(getattr(event, "pointerType", "touch"), STILL_PIXELS)
        is_repeat = event.detail > 1 and target and target.matches(ONCE)
        is_quick = tap[0] - when < (READING_MS if target and target.matches(WAYS_ON) else QUICK_MS)
        if is_repeat or (first and name != first and is_near and is_quick):
            event.preventDefault()
            event.stopImmediatePropagation()
        else:
            self._last = tap


def _name(target: Any) -> str:
    """Not its identity, since a button that is drawn again is still the same button."""
    return str(target.id or ("board" if target.matches(".board") else target.ariaLabel or target.textContent))
