"""Shows the relay's clock beside the players' names, and keeps the screen awake while a live one runs."""

import asyncio
import time
from contextlib import suppress
from math import ceil
from typing import Any

import js
from pyodide.ffi import JsException

from game.online.clock import ALLOWANCES, Timer, warning_seconds
from game.rules import Terms
from game.table import other
from game.ui.friend import words
from game.ui.friend.table_visit import TableVisit
from web.friend.page import FriendPage
from web.shell.app import App
from web.shell.dom import element, is_news, start, update

LOW_SECONDS = 20
REPAINT_SECONDS, SLOW_REPAINT_SECONDS = 0.25, 20


class Clocks:
    """It only counts down from what the relay last said."""

    def __init__(self, app: App, page: FriendPage) -> None:
        self._timer: asyncio.TimerHandle | None = None
        self._wants_light = False
        self._wake_lock: Any = None

    def paint(self, visit: TableVisit | None) -> None:
        if self._timer:
            self._timer.cancel()
        clock = visit and visit.driver.number and not visit.client.stopped and visit.client.clock
        is_live = bool(visit and clock and visit.client.log.playing and not visit.client.log.is_slow)
        if (wants_light := is_live and not js.document.hidden) != self._wants_light:
            self._wants_light = wants_light
            start(self._keep_awake())
        if not (visit and clock and visit.driver.match.terms.clock):
            for name in ("my-clock", "their-clock"):
                _show(name, "", "")
            return
        timers, bottom = clock.at(time.monotonic()).timers, next(iter(visit.driver.seats), 0)
        for name, seat in (("my-clock", bottom), ("their-clock", other(bottom))):
            _show_timer(name, timers[seat], visit.driver.match.terms)
        if clock.is_running:
            seconds = REPAINT_SECONDS if is_live else SLOW_REPAINT_SECONDS
            self._timer = asyncio.get_event_loop().call_later(seconds, self.paint, visit)

    async def _keep_awake(self) -> None:
        """The browser lets go of the lock whenever the page is hidden."""
        with suppress(AttributeError, JsException):  # Plain HTTP has none, and a low battery refuses it.
            if self._wants_light:
                self._wake_lock = await js.navigator.wakeLock.request("screen")
            if self._wake_lock and not self._wants_light:
                await self._wake_lock.release()


def _show_timer(name: str, timer: Timer, terms: Terms) -> None:
    bank, delay, running = timer
    # While a move is being shown there is more than the delay left, and the figure stands still.
    delay = min(ceil(delay), ALLOWANCES[terms.clock].delay) if running else 0
    if terms.clock.days:
        style = "running low" if delay < warning_seconds(terms) else "running"
        _show(name, words.duration(delay) if running else "", style)
    else:
        style = f"{'running' if running else ''} {'low' if bank < LOW_SECONDS else ''}"
        _show(name, "{}:{:02}".format(*divmod(ceil(bank), 60)), style, str(delay or ""))


def _show(name: str, text: str, style: str, delay: str = "") -> None:
    update(name, textContent=text, className=f"clock {style}")
    if is_news(name, "delay", delay):
        element(name).dataset.delay = delay
