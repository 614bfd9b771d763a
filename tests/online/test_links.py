"""The invitation, the private link, and the addresses that go into them."""

import pytest

from game.online import links
from game.online.credentials import Credentials
from game.rules import GameError
from game.rules.json_fields import clean_text

TICKET = Credentials("a1" * 12, "b2" * 16, 57, "c3" * 32)


@pytest.mark.parametrize("stuck", ["", ".", ").", "%20"])
def test_both_links_are_read_back_whatever_a_chat_program_stuck_to_them(stuck):
    invitation, private = links.invitation("https://x/", TICKET.room), links.seat_link("https://x/", TICKET)
    assert [links.read(link.partition("#")[2] + stuck) for link in (invitation, private)] == [TICKET.room, TICKET]
    assert TICKET.secret not in invitation


@pytest.mark.parametrize(
    "fragment", ["join=", "join=abc", "join=" + "../" * 9, links.seat_link("", TICKET)[1:-1], "seat=."]
)
def test_a_link_that_was_cut_short_is_refused(fragment):
    with pytest.raises(GameError):
        links.read(fragment)


@pytest.mark.parametrize(
    ("page", "site", "shared"),
    [
        ("http://127.0.0.1:8000/", "http://192.168.1.5:8000", "http://192.168.1.5:8000/"),
        ("http://localhost:8000/", "http://192.168.1.5:8000", "http://192.168.1.5:8000/"),
        ("http://[::1]:8000/", None, "http://[::1]:8000/"),
        ("http://0.0.0.0:8000/", "javascript:alert(1)", "http://0.0.0.0:8000/"),
        ("https://localhost.example.org/game/", "http://10.0.0.7:8000", "https://localhost.example.org/game/"),
    ],
)
def test_only_a_loopback_address_gives_way_to_the_home_networks(page, site, shared):
    assert links.page_for_others(page, site) == shared


def test_the_socket_goes_to_the_pages_own_host_unless_the_build_names_a_relay():
    assert links.socket_address("https://example.org", "", "room") == "wss://example.org/ws/room"
    assert links.socket_address("http://example.org", "wss://relay.example.org/", "r") == "wss://relay.example.org/ws/r"


def test_a_name_is_one_line_that_cannot_reverse_the_text_around_it():
    assert clean_text(" Ali\n\u202eVeli\0 \ud83c and more", 9) == "Ali Veli"
