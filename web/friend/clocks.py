"""Shows the relay's clock beside the players' names. It only counts down from what the relay last said."""

import asyncio
import time
from math import ceil

from game.online.clock import ALLOWANCES
from game.table import other
from game.ui.friend.table_visit import TableVisit
from web.friend.page import FriendPage
from web.shell.app import App
from web.shell.dom import element, is_news, update

LOW_SECONDS = 20
REPAINT_SECONDS = 0.25


class Clocks:
    def __init__(self, app: App, page: FriendPage) -> None:
        self._timer: asyncio.TimerHandle | None = None

    def paint(self, visit: TableVisit | None) -> None:
        if self._timer:
            self._timer.cancel()
        clock = visit and visit.driver.number and not visit.client.stopped and visit.client.clock
        pace = visit and ALLOWANCES.get(visit.driver.match.terms.clock)
        if not (visit and clock and pace):
            for name in ("my-clock", "their-clock"):
                _show(name, "", "", "")
            return
        timers, bottom = clock.at(time.monotonic()).timers, next(iter(visit.driver.seats), 0)
        for name, seat in (("my-clock", bottom), ("their-clock", other(bottom))):
            bank, delay, running = timers[seat]
            state = f"{'running' if running else ''} {'low' if bank < LOW_SECONDS else ''}"
            # While a move is being shown there is more than the delay left, and the figure stands still.
            free = str(min(ceil(delay), pace.delay)) if running and delay else ""
            _show(name, "{}:{:02}".format(*divmod(ceil(bank), 60)), free, state)
        if clock.is_running:
            self._timer = asyncio.get_event_loop().call_later(REPAINT_SECONDS, self.paint, visit)


def _show(name: str, bank: str, delay: str, state: str) -> None:
    update(name, textContent=bank, className=f"clock {state}")
    if is_news(name, "delay", delay):
        element(name).dataset.delay = delay
