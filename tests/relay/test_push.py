"""A closed or hidden page is called by Web Push, through a service of our own."""

import asyncio

import pytest

from game.rules import Terms
from game.table import Phase
from relay.__main__ import PUSH_SERVICES
from relay.push import Pusher
from tests.relay.push_service import PushService
from tests.relay.wired import play_until, settle, until_due

CONTACT = "mailto:operator@example.org"
WORDS = {"joined": "Katıldı", "waiting": "Sıra sende"}


@pytest.fixture
def service(relay, tmp_path):
    with PushService() as service:
        relay.pusher = relay.hub.pusher = Pusher(CONTACT, tmp_path / "key.pem", [service.origin])
        yield service


def subscribe(player, service, hidden=False):
    player.client.talk.set_reach(hidden, service.subscription | WORDS)
    settle(player)


async def calls(relay, service):
    relay.run(3)
    await asyncio.gather(*relay.pusher._under_way)
    return [service.messages.get() for _ in range(service.messages.qsize())]


async def test_a_closed_page_is_called_once_when_its_friend_joins_even_after_a_restart(relay, service):
    host = relay.host()
    subscribe(host, service)
    host.hang_up()
    assert await calls(relay, service) == []
    relay.kill()
    guest = relay.visitor(host)
    guest.client.join()
    guest.client.talk.set_name("Борис")
    settle(guest)
    assert await calls(relay, service) == [{"room": host.stored.room, "name": "Борис", "body": "Katıldı"}]
    assert service.sender == host.client.talk.push_key
    settle(guest.connect())
    assert await calls(relay, service) == []


@pytest.mark.parametrize(("page", "expected"), [("closed", 1), ("hidden", 1), ("in view", 0)])
async def test_a_player_is_called_for_a_mere_dice_share(relay, service, page, expected):
    roller, waiter = until_due(relay.table(Terms(3, cube=True)), Phase.ROLL)
    subscribe(waiter, service, hidden=page == "hidden")
    if page == "closed":
        waiter.hang_up()
    assert await calls(relay, service) == []
    roller.decide("reveal")
    settle(roller)
    assert [call["body"] for call in await calls(relay, service)] == ["Sıra sende"] * expected


async def test_a_slow_service_holds_up_no_table_and_each_turn_is_called_anew(relay, service):
    mover, _ = players = until_due(relay.table(), Phase.MOVE)
    subscribe(mover, service, hidden=True)
    service.may_answer.clear()
    for turn in (1, 2):
        relay.run(3)
        await asyncio.to_thread(service.messages.get, timeout=20)
        play_until(players, lambda turn=turn: mover.client.log.rolls == 1 + 2 * turn)
    assert len(relay.pusher._under_way) == 2
    service.may_answer.set()
    await calls(relay, service)


@pytest.mark.parametrize(("status", "is_kept"), [(410, False), (500, True), (307, True)])
async def test_an_ended_subscription_is_dropped_and_no_redirect_is_followed(relay, service, status, is_kept):
    mover, _ = until_due(relay.table(), Phase.MOVE)
    service.status = status
    subscribe(mover, service, hidden=True)
    assert len(await calls(relay, service)) == 1
    assert bool(relay.store.record(mover.stored.room).seats[mover.client.seat].push) == is_kept


async def test_keys_that_are_no_keys_get_a_log_line_without_the_address(relay, service, caplog):
    mover, _ = until_due(relay.table(), Phase.MOVE)
    mover.client.talk.set_reach(True, service.subscription | WORDS | {"keys": {"p256dh": "A" * 87, "auth": "A" * 22}})
    settle(mover)
    assert await calls(relay, service) == []
    assert "a push to 127.0.0.1 failed" in caplog.text and "/send/" not in caplog.text


def test_a_service_that_is_not_listed_is_not_stored_and_the_match_goes_on(relay, service):
    host = relay.host()
    with PushService() as unlisted:
        assert host.socket.ask({"type": "push", "to": unlisted.subscription | WORDS})["code"] == "no-push"
        subscribe(host, unlisted)
    assert (host.client.trouble, relay.store.record(host.stored.room).seats[0].push) == (None, None)


def test_only_the_listed_origins_are_accepted(tmp_path):
    """Nothing is sent: these are only read."""
    accepts = Pusher(CONTACT, tmp_path / "key.pem", PUSH_SERVICES).accepts
    assert accepts("https://fcm.googleapis.com/fcm/send/x") and accepts("https://web.push.apple.com/x")
    for endpoint in (
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com.example.invalid/x",
        "https://fcm.googleapis.com@example.invalid/x",
        "https://example.invalid/.push.apple.com",
        "https://example.invalid#.push.apple.com",
        "/x",
        "https://[",
    ):
        assert not accepts(endpoint), endpoint


def test_the_key_is_made_once_for_its_owner_alone_and_a_bad_contact_is_named(tmp_path):
    file = tmp_path / "key.pem"
    assert Pusher(CONTACT, file, []).key == Pusher(CONTACT, file, []).key
    assert file.stat().st_mode & 0o077 == 0
    with pytest.raises(ValueError, match="mailto"):
        Pusher("me", file, [])
