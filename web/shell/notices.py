"""Brief notices: in the status line at the table, and in a toast anywhere else."""

import asyncio

from web.shell.dom import update
from web.shell.places import ScreenSwitch

SECONDS = 3.5


class Notices:
    def __init__(self, screens: ScreenSwitch) -> None:
        self._screens = screens
        self._timer: asyncio.TimerHandle | None = None

    def say(self, text: str) -> None:
        """An empty text clears the last notice."""
        if self._timer:
            self._timer.cancel()
        update("notice", textContent=text if self._screens.is_at_table else "")
        update("toast", textContent="" if self._screens.is_at_table else text)
        self._timer = asyncio.get_event_loop().call_later(SECONDS, self.say, "") if text else None
