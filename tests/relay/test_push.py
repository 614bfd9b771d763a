"""A closed or hidden page is called by Web Push, through a service of our own."""

import asyncio

import pytest

from game.rules import ClockSpeed, Terms
from game.table import Phase
from relay.__main__ import PUSH_SERVICES
from relay.push import Pusher
from tests.relay.push_service import PushService
from tests.relay.wired import play_until, settle, until_due

CONTACT = "mailto:operator@example.org"
WORDS = {"joined": "Katıldı", "waiting": "Sıra sende"}


@pytest.fixture
def service(relay, tmp_path, monkeypatch):
    monkeypatch.setattr("relay.push.RETRY_SECONDS", (0.01, 0.01))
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


@pytest.mark.parametrize(
    ("status", "tries", "is_kept"), [(410, 1, False), (500, 3, True), (429, 3, True), (307, 1, True)]
)
async def test_a_busy_service_is_tried_again_an_ended_subscription_dropped_and_no_redirect_followed(
    relay, service, status, tries, is_kept
):
    mover, _ = until_due(relay.table(), Phase.MOVE)
    service.status = status
    subscribe(mover, service, hidden=True)
    assert len(await calls(relay, service)) == tries
    assert 24 * 3600 - 10 < service.keep_seconds <= 24 * 3600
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
    assert host.client.talk.is_push_refused


def test_only_the_listed_origins_are_accepted(tmp_path):
    """Nothing is sent: these are only read."""
    accepts = Pusher(CONTACT, tmp_path / "key.pem", PUSH_SERVICES).accepts
    assert accepts("https://fcm.googleapis.com/fcm/send/x") and accepts("https://web.push.apple.com/x")
    assert accepts("https://jmt17.google.com/fcm/send/x")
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
    assert Pusher("https://example.org/contact", file, [])._vapid.sign(
        {"sub": "https://example.org/contact", "aud": "https://example.org"}
    )
    for contact in ("me", "mailto:me@localhost", "mailto:me@laptop.local", "https://localhost", "http://example.org"):
        with pytest.raises(ValueError, match="mailto"):
            Pusher(contact, file, [])


async def test_a_slow_table_calls_once_for_a_turn_once_more_before_time_is_out_and_for_the_result(relay, service):
    mover, other = until_due(relay.table(Terms(3, clock=ClockSpeed.THREE_DAYS)), Phase.MOVE)
    mover.client.talk.set_reach(True, service.subscription | WORDS | {"hurry": "Acele et", "ended": "Bitti"})
    settle(mover)
    mover.hang_up(), other.hang_up()
    heard = {}
    for hour in range(0, 78, 3):
        relay.run(20)
        if bodies := [call["body"] for call in await calls(relay, service)]:
            heard[hour] = bodies, round(service.keep_seconds / 3600)
        relay.stay_up(hours=0)
        relay.kill()
        relay.stay_up(hours=2.99)
        relay.run(13)
    assert [bodies for bodies, _ in heard.values()] == [["Sıra sende"], ["Acele et"], ["Bitti"]]
    assert list(heard) == [0, 54, 72] and [heard[0][1], heard[54][1]] == [72, 18]
