"""Gets pages to a friend table, and plays the other seat without a browser where one page is enough."""

import random
import re
from contextlib import contextmanager

from playwright.sync_api import expect
from websockets.sync.client import connect

from game.online.client import Client
from game.online.credentials import Credentials
from game.rules import Terms
from tests.browser.playing import choose, control, go, press, xgid
from tests.relay.wired import random_play
from tools.browser import PATIENCE_MS, reach

ONE_GAME = Terms(1)


def invite(page, terms=ONE_GAME, **settings):
    """Opens a new table, and gives its link."""
    choose(page, terms=terms, **settings)
    press(page, "With a friend")
    expect(control(page, "Link", "textbox")).to_be_visible()
    return control(page, "Link", "textbox").input_value()


def follow(page, link):
    """Opens a link in a page that is already running."""
    go(page, link.partition("#")[2])


def sit_down(host, guest, terms=ONE_GAME, **settings):
    """Starts a match. Gives the page that has the first move, and then the other."""
    link = invite(host, terms, **settings)
    choose(guest, **settings)
    follow(guest, link)
    press(guest, "Join")
    return first_mover(host, guest)


def first_mover(host, guest):
    for page in (host, guest):
        checked(page, 1)
    expect(host.locator("#board")).to_have_attribute("data-xgid", re.compile(r":[1-6]{2}:"))
    mover, other = (host, guest) if xgid(host)[3] == "1" else (guest, host)
    reach(mover, "move")
    return mover, other


def checked(page, rolls):
    expect(page.locator("#table-panel:not([hidden]) #check-count")).to_have_text(re.compile(f"^{rolls} roll"))


def forget_all(page):
    """Empties the storage, and has the page notice."""
    page.evaluate("localStorage.clear(); dispatchEvent(new StorageEvent('storage', {key: 'sheshbesh.friend.'}))")


def leave(page):
    """Whatever a test left on show, this comes back to the first screen."""
    page.evaluate("document.querySelectorAll('dialog[open]').forEach(dialog => dialog.close())")
    follow(page, "#join=")
    expect(page.locator("#trouble-card:not([hidden]) #trouble-title")).to_have_text("This link is not complete")
    page.click("#trouble-close")
    reach(page, "idle", "paused")


class Remote:
    """A player on a plain socket."""

    def __init__(self, line, client):
        self.line, self.client = line, client
        line.send(client.hello())
        self.until(lambda: client.live)

    def until(self, done):
        while not done():
            for text in self.client.outgoing():
                self.line.send(text)
            self.client.receive(self.line.recv(PATIENCE_MS / 1000))

    def play_if_on_turn(self):
        state = self.client.log.state
        if state.actor == self.client.seat:
            self.client.decide(random_play(state, random.Random(1)))
            self.until(lambda: not self.client.credentials.pending)


@contextmanager
def remote_guest(relay, link, name=""):
    """Joins a table, and stays until it has shown its share of the opening."""
    client = Client(Credentials.new(link.partition("#join=")[2]), lambda credentials: None)
    with connect(relay.socket_url(client.credentials.room)) as line:
        remote = Remote(line, client)
        client.join()
        if name:
            client.talk.set_name(name)
        remote.until(lambda: (client.log.cup.shown[1] or client.log.rolls) and not client.talk.is_sending)
        yield remote
