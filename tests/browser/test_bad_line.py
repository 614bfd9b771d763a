"""Real pages of a friend match and a club, on a bad network. What a page calls done is in the database, once."""

import asyncio
import json
import random
import sqlite3
import threading
import time
from collections import Counter
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from game.rules import Terms
from tests.browser.friends import sit_down
from tests.browser.playing import control, finish_move, go, phase, press
from tests.relay.faulty import FaultyLine
from tests.relay.running import RunningRelay
from tools.browser import PATIENCE_MS, static_server
from tools.build.site import build

STEPS, KILLED_AT, STARTED_AT = 24, 12, 14  # Everybody has one step while the relay is down.


@contextmanager
def bad_network(relay, seed):
    """A `FaultyLine` in a thread of its own, since Playwright has this one. Gives its port and its mishaps."""
    loop, line = asyncio.new_event_loop(), FaultyLine(relay.port, seed, longest_delay=0.2)
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    asyncio.run_coroutine_threadsafe(line.__aenter__(), loop).result()
    mishaps = line.cut, line.silence, lambda share: line.silence(share, ways=["down"])
    try:
        yield line.port, [lambda each=each: loop.call_soon_threadsafe(each, 0.7) for each in mishaps]
    finally:
        asyncio.run_coroutine_threadsafe(line.__aexit__(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()


def query(relay, statement):
    with closing(sqlite3.connect(relay.database)) as db:
        return [value for (value,) in db.execute(statement)]


class Writer:
    """Somebody who enters texts at a page. Each is shown as waiting, or else the page has called it done."""

    def __init__(self, page, relay):
        self.page, self.relay, self.texts, self.was_kept_waiting = page, relay, [], False

    def write(self, text):
        self.open()
        self.texts.append(text)
        control(self.page, self.field, "textbox").fill(text)
        control(self.page, self.button).dblclick()

    def check(self):
        self.open()
        waiting, stored = " ".join(self.page.locator(self.waiting).all_text_contents()), Counter(self.stored())
        self.was_kept_waiting |= bool(waiting)
        assert all(stored[text] == 1 or (text in waiting and not stored[text]) for text in self.texts), waiting

    def settle(self):
        self.open()
        expect(self.page.locator(self.waiting)).to_have_count(0, timeout=PATIENCE_MS)
        self.check()


class Friend(Writer):
    field, button, waiting, plays = "Message", "Send", "#chat-lines .unsent", 0

    def open(self):
        if self.page.locator("#chat-open:not([hidden])").get_attribute("aria-expanded") == "false":
            self.page.click("#chat-open")

    def stored(self):
        return query(self.relay, "SELECT text FROM chat")

    def play(self):
        finish_move(self.page)
        if phase(self.page) == "done":
            control(self.page, "Done").dblclick()
            self.plays += 1


class Organiser(Writer):
    field, button, waiting = "Notice", "Put up", "#club-status-notice .pending"

    def open(self):
        expect(control(self.page, self.field, "textbox")).to_be_visible(timeout=PATIENCE_MS)

    def stored(self):
        return query(self.relay, "SELECT entry ->> 'text' FROM club_entries")


def friend_on_turn(friends):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (found := [friend for friend in friends if phase(friend.page) in ("move", "done")]):
        assert time.monotonic() < deadline, "the match is stuck"
        friends[0].page.wait_for_timeout(100)
    return found[0]


@pytest.mark.heavy
def test_what_a_page_calls_done_is_stored_once_through_dead_lines_reloads_and_a_restart(visit, tmp_path):
    chance = random.Random(1)
    with RunningRelay(tmp_path) as relay, bad_network(relay, 1) as (port, mishaps), static_server(tmp_path) as root:
        build(tmp_path / "game", relay=f"ws://127.0.0.1:{port}")  # Only the sockets take the bad line.
        host, guest, desk = (visit(f"{root}game/") for _ in range(3))
        sit_down(host, guest, Terms(1))
        go(desk, "club")
        control(desk, "Your name", "textbox").fill("Ayşe")
        press(desk, "Make a club")
        *friends, organiser = everybody = Friend(host, relay), Friend(guest, relay), Organiser(desk, relay)

        for step in range(STEPS):
            actor = everybody[step % 3]
            actor.open()
            if chance.random() < 0.4:
                chance.choice(mishaps)()
            if step == KILLED_AT:
                relay.kill()
            actor.write(f"Step {step}.")
            if actor is not organiser:
                actor.play()
            actor.check()
            if step == STARTED_AT:
                relay.start()
            if chance.random() < 0.2:
                actor.page.reload()
                actor.check()

        while not all(friend.plays for friend in friends):  # A quick machine outruns the mending of the lines.
            on_turn = friend_on_turn(friends)
            chance.choice(mishaps)()
            on_turn.play()

        for actor in everybody:
            actor.settle()
        for friend in friends:
            expect(friend.page.locator("#chat-lines p")).to_have_count(len(friend.stored()), timeout=PATIENCE_MS)
            expect(friend.page.locator("#status")).not_to_contain_text("sent", timeout=PATIENCE_MS)
        entries = map(json.loads, query(relay, "SELECT entry FROM entries"))
        plays = Counter(entry["seat"] for entry in entries if entry["type"] == "play")
        assert [plays[0], plays[1]] == [friend.plays for friend in friends]
        assert all(actor.was_kept_waiting for actor in everybody)
        for actor in everybody:
            actor.page.close()
