"""Debian's Firefox and WebKit, which Playwright cannot drive, each by its own standard protocol."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from itertools import count
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

PATIENCE = 240


def eventually(attempt):
    """The first true value that `attempt` gives."""
    deadline = time.monotonic() + PATIENCE
    while not (value := attempt()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.2)
    return value


@contextmanager
def listening(command, home):
    """Runs a command on a free port, with a home of its own, and ends it and its children afterwards."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def answers():
        with socket.socket() as line:
            return line.connect_ex(("127.0.0.1", port)) == 0

    words = [str(word).format(port=port) for word in command]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(words, env=os.environ | {"HOME": str(home)}, start_new_session=True, **quiet) as process:
        try:
            eventually(answers)
            yield port
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _stroke(places, pointer):
    """Down at the first place, and up at the last."""
    first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in places)
    steps = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
    return [{"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}, "actions": steps}]


class Firefox:
    """WebDriver BiDi."""

    @classmethod
    @contextmanager
    def start(cls, home):
        command = ["firefox-esr", "--headless", "--profile", home, "--remote-debugging-port", "{port}"]
        with listening(command, home) as port, connect(f"ws://127.0.0.1:{port}/session", proxy=None) as line:
            yield cls(line)

    def __init__(self, line):
        self._line, self._numbers = line, count()
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.getTree")["contexts"][0]["context"]

    def _call(self, method, **params):
        self._line.send(json.dumps({"id": next(self._numbers), "method": method, "params": params}))
        reply = json.loads(self._line.recv(PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def reload(self):
        self._call("browsingContext.reload", context=self._tab, wait="complete")

    def value(self, expression):
        script = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        reply = self._call("script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=True)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def stroke(self, places, pointer="mouse"):
        self._call("input.performActions", context=self._tab, actions=_stroke(places, pointer))


class WebKit:
    """Classic WebDriver, on a virtual screen."""

    @classmethod
    @contextmanager
    def start(cls, home):
        screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x900x24"]
        with listening([*screen, "WebKitWebDriver", "--port={port}"], home) as port:
            yield cls(f"http://127.0.0.1:{port}/session")

    def __init__(self, url):
        self._url = url
        self._url += "/" + self._call("", capabilities={})["sessionId"]

    def _call(self, path, **body):
        request = Request(self._url + path, json.dumps(body).encode(), {"Content-Type": "application/json"})
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return json.load(response)["value"]

    def open(self, url):
        self._call("/url", url=url)

    def reload(self):
        self._call("/refresh")

    def value(self, expression):
        return self._call("/execute/sync", script=f"return ({expression})", args=[])

    def stroke(self, places, pointer="mouse"):
        if pointer == "mouse":
            self._call("/actions", actions=_stroke(places, pointer))
            return
        # This driver would send a mouse for a finger, so the page makes a finger's events itself.
        events = [("pointerdown", places[0]), *(("pointermove", each) for each in places), ("pointerup", places[-1])]
        for kind, (x, y) in events:
            details = {"pointerType": pointer, "isPrimary": True, "bubbles": True, "clientX": x, "clientY": y}
            event = f"new PointerEvent('{kind}', {json.dumps(details)})"
            self.value(f"document.elementFromPoint(...{json.dumps(places[0])}).dispatchEvent({event})")
