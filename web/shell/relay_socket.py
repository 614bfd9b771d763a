"""The socket to the relay, which notices when it has gone dead and connects again by itself."""

import asyncio
import os
from collections.abc import Callable
from typing import Any, Protocol

import js
from pyodide.ffi import JsException, create_proxy

from game.online import links
from web.boot import release
from web.shell.dom import listen

ANSWER_SECONDS = 8
RETRY_SECONDS = 3
LONGEST_WAIT = 5
_started: set["RelaySocket"] = set()


class SocketClient(Protocol):
    """One end of a conversation with the relay, which does no I/O itself."""

    live: bool  # Connected, and up to date.
    trouble: str | None  # While it is set, what the relay has not confirmed is sent again every few seconds.

    @property
    def stopped(self) -> bool:
        """Whether connecting again cannot help."""

    def hello(self) -> str: ...

    def receive(self, text: str) -> None: ...

    def outgoing(self) -> list[str]: ...

    def hang_up(self) -> None: ...

    def try_again(self) -> None: ...


class RelaySocket:
    """One timer does for all: what it waits for depends on where the socket stands."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.failures = 0
        self.quiet_seconds = 20  # Then it pings, since a page cannot see the relay's own pings.
        self._on_change = on_change
        self._client: SocketClient | None = None
        self._address = ""
        self._socket: Any = None
        self._timer: asyncio.TimerHandle | None = None
        self._handlers = [create_proxy(each) for each in (self._opened, self._heard, lambda _event: self._lost())]

    def start(self, path: str, client: SocketClient) -> None:
        """`path` is a room, or `club/` and a club's address."""
        self._address = links.socket_address(js.location.origin, release.RELAY, path)
        self._client, self.failures = client, 0
        _started.add(self)
        self._connect()

    def stop(self) -> None:
        self._hang_up()
        self._client = None
        _started.discard(self)

    def is_unreachable(self, has_worked: bool) -> bool:
        """The first failure of a line that has worked is usually mended before anyone could read about it."""
        return self.failures > (1 if has_worked else 0)

    def flush(self) -> None:
        for text in self._client.outgoing() if self._client else ():
            self._send(text)

    def wake(self) -> None:
        """After a sleep or a change of network, a socket can look open and be dead."""
        if self._client and self._client.live:
            self._ping()
        elif self._client and self._socket is None:
            self._connect()

    def _connect(self) -> None:
        self._hang_up()
        try:
            self._socket = js.WebSocket.new(self._address)
        except JsException:  # The browser forbids the address, as it does ws: on an https: page.
            self._lost()
            return
        self._socket.onopen, self._socket.onmessage, self._socket.onclose = self._handlers
        self._after(ANSWER_SECONDS, self._lost)

    def _opened(self, event: Any) -> None:
        if self._client:
            self._send(self._client.hello())

    def _heard(self, event: Any) -> None:
        if not (client := self._client):
            return
        client.receive(str(event.data))
        if client.stopped:
            self.stop()
        elif client.trouble:
            self._after(RETRY_SECONDS, self._retry)
        else:
            self.failures = 0 if client.live else self.failures
            self._after(self.quiet_seconds, self._ping)
        self.flush()
        self._on_change()

    def _retry(self) -> None:
        if self._client:
            self._client.try_again()
            self._ping()
            self.flush()

    def _ping(self) -> None:
        self._send('{"type":"ping"}')

    def _send(self, text: str) -> None:
        self._socket.send(text)
        self._after(ANSWER_SECONDS, self._lost)

    def _lost(self) -> None:
        self._hang_up()
        self.failures += 1
        # Spread out, so that a restarted relay is not met by everybody at once.
        spread = 0.5 + os.urandom(1)[0] / 512
        self._after(spread * min(LONGEST_WAIT, self.failures**2 / 4), self._connect)
        self._on_change()

    def _hang_up(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._socket is not None:
            self._socket.onopen = self._socket.onmessage = self._socket.onclose = None
            self._socket.close()
            self._socket = None
        if self._client:
            self._client.hang_up()

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_event_loop().call_later(seconds, action)


def on_waking(handler: Callable[[], object]) -> None:
    for target, kind in ((js.window, "online"), (js.window, "offline"), (js.document, "visibilitychange")):
        listen(target, kind, lambda _event: handler())


def _wake_all() -> None:
    for socket in list(_started):
        socket.wake()


on_waking(_wake_all)
