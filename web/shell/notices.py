"""Brief notices: in the status line at the table, and in a toast anywhere else."""

import asyncio

from web.shell.dom import element, on_click, update

SECONDS = 3.5
_timer: asyncio.TimerHandle | None = None


def say(text: str) -> None:
    """An empty text clears the last notice."""
    global _timer
    if _timer:
        _timer.cancel()
    is_away = bool(text) and element("game").hidden
    update("notice", textContent="" if is_away else text)
    update("toast", textContent=text if is_away else "")
    _timer = asyncio.get_event_loop().call_later(SECONDS, say, "") if text else None


on_click("notice", lambda: say(""))  # The tap must not reach the buttons that it covers.
