"""A command waits until it is answered, through dead lines, reloads and second taps."""

import json

import pytest

from game.formats.saved.storage import Storage
from game.online.outbox import Outbox, take_id
from game.rules import GameError

ONE, TWO = {"type": "chat", "text": "One"}, {"type": "chat", "text": "Two"}


class Shelf(dict):
    set = dict.__setitem__

    def remove(self, key):
        self.pop(key, None)


def opened(shelf):
    return Outbox(Storage(shelf), "club", dict)


def test_commands_go_in_order_and_again_with_the_same_id_until_they_are_answered():
    outbox = opened(shelf := Shelf())
    for command in (ONE, ONE, TWO):
        outbox.add(command)
    [text] = outbox.outgoing()
    assert outbox.outgoing() == []
    outbox.send_again()
    assert outbox.outgoing() == [text] == opened(shelf).outgoing()
    assert outbox.settle(take_id(sent := json.loads(text))) == sent == ONE
    assert outbox.settle(take_id(json.loads(outbox.outgoing()[0]))) == TWO
    assert (outbox.outgoing(), outbox.settle("0"), shelf) == ([], None, {})


def test_two_tabs_lose_none_of_each_others_commands():
    one, other = opened(shelf := Shelf()), opened(shelf)
    one.add(ONE)
    other.add(TWO)
    one.settle(*one.waiting)
    assert list(opened(shelf).waiting.values()) == [TWO]


def test_an_id_is_optional_and_short():
    assert take_id(dict(ONE)) == take_id([]) == ""
    with pytest.raises(GameError, match="'id'"):
        take_id({"id": "a" * 33})
