"""Whole evenings at a club, on a relay that sends pushes."""

import csv
import json
import os
import re
import signal

import pytest
from playwright.sync_api import expect

from game.rules import VARIANTS, ClockSpeed, Terms
from tests.browser.axe import assert_accessible
from tests.browser.clubs import (
    PHONE,
    add,
    confirm,
    found,
    is_as_wide_as_the_screen,
    join,
    new_tournament,
    play_out,
    resign,
    save_result,
    start,
    submit,
)
from tests.browser.friends import first_mover
from tests.browser.playing import choose, control, go, play_until, press
from tests.browser.test_friend_push import FIRST, STAND_INS
from tests.relay.push_service import PushService
from tests.relay.running import RunningRelay
from tools.browser import until

pytestmark = pytest.mark.heavy
GUESTS = ["Cme", "Dina", "Emre", "Fatma", "Gül", "Hale", "Константин Александрович", "\ufdfd" * 24]
WAKE_LOCK = "navigator.wakeLock.request = async () => (window.awake = true, { release: async () => (awake = false) })"


@pytest.fixture(scope="module")
def push_service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def relay(site, push_service, tmp_path_factory):
    options = "--push", "mailto:operator@example.org", "--push-service", push_service.origin
    with RunningRelay(tmp_path_factory.mktemp("relay"), *options) as relay:
        yield relay


@pytest.fixture
def club(visit, relay, push_service):
    """Its organiser at a desk, and a member on a phone."""
    script = f"{STAND_INS % json.dumps(push_service.subscription)}; {WAKE_LOCK}"
    options = {"service_workers": "allow", "permissions": ["notifications"], **PHONE}
    ayse, boris = visit(relay.url), visit(relay.url, before=lambda page: page.add_init_script(script), **options)
    join(boris, found(ayse, "Ayşe"), "Boris")
    return ayse, boris


def test_four_members_finish_a_knockout(visit, relay):
    ayse, boris, cem, dina = pages = [visit(relay.url, **PHONE) for _ in range(4)]
    names = ["Ayşe", "Boris", "<b>Cem</b>", "Dina"]
    go(ayse, "club")
    control(ayse, "Your name", "textbox").fill(names[0])
    press(ayse, "Make a club")
    press(ayse, "Invite")
    link = control(ayse, "Link", "textbox").input_value()
    press(ayse, "Close")
    press(ayse, "Tournaments", "link")
    ayse.get_by_text("New tournament").click()
    control(ayse, "The draw", "combobox").select_option("seeded")
    press(ayse, "Open for sign-up")
    press(ayse, "Sign up")
    for page, name in zip(pages[1:], names[1:], strict=True):
        go(page, link.partition("#")[2])
        control(page, "Your name", "textbox").fill(name)
        press(page, "Join")
        press(page, "Sign up")
    go(dina, "games")
    press(ayse, "Tournament", "link")
    expect(ayse.locator("#club-entrants li")).to_have_count(4)
    press(ayse, "Start")
    confirm(ayse, "Start")
    expect(dina).to_have_title(re.compile("● Round 1: you play Ayşe"))
    press(cem, "Games", "link")
    press(cem, "Dismiss")
    expect(cem.locator("#club-reminder")).to_be_hidden()
    expect(cem.locator("#to-clubs")).to_have_class("calls")
    cem.go_back()
    dina.click("#club-reminder")
    press(dina, "Invite")
    dina.click("dialog[open] > #club-reminder")  # It is in reach even over a dialog.
    for players, losers in ((pages, [ayse, boris]), ([cem, dina], [dina])):
        for page in players:
            press(page, "Sit down")
        if ayse not in players:
            press(ayse, "Watch", "link")
            expect(ayse.locator("#scoreboard")).to_contain_text("<b>Cem</b>")
        for page in losers:
            resign(page)
        for page in players:
            press(page, "Back to the club")
    ayse.go_back()
    expect(ayse.locator(".champion")).to_have_text("Winner: <b>Cem</b>")
    assert_accessible(ayse)


def test_a_night_for_eleven_with_a_consolation_and_then_a_season_of_three(club, visit):
    ayse, boris = club
    press(ayse, "Tournaments", "link")
    ayse.get_by_text("New tournament").click()
    control(ayse, "Format", "combobox").select_option("knockout")
    control(ayse, "The draw", "combobox").select_option("random")
    for label, text in (
        ("Tournament’s name", "Tuesday"),
        ("Lengths by round", "3, 5"),
        ("Counts towards the season", "Winter"),
    ):
        ayse.get_by_label(label).fill(text)
    for label in ("A consolation for the losers", "On real boards"):
        ayse.get_by_label(label).check()
    press(ayse, "Open for sign-up")
    press(boris, "Sign up")
    press(ayse, "Tuesday", "link")
    add(ayse, "ayşe", *GUESTS)
    start(ayse)
    add(ayse, "Latecomer")
    expect(ayse.locator("#club-tournament")).to_contain_text("11 players")

    ayse.locator("#club-entrants").get_by_role("link", name="Cme").click()
    submit(ayse, "Correct the name", "Cem")
    expect(ayse.locator("#club-member h2")).to_have_text("Cem")
    press(ayse, "Link for this player")
    cem = visit(control(ayse, "Link", "textbox").input_value(), wait=False, **PHONE)
    press(ayse, "Close")
    press(cem, "Join as Cem")
    expect(cem.locator("#club-here")).to_contain_text("Cem")
    ayse.go_back()

    expect(ayse.locator(".match").first).to_be_visible()
    assert play_out(ayse) == 10 + 8
    expect(ayse.locator(".champion")).to_have_text("Winner: Boris")
    expect(boris.locator("#club-mine")).to_contain_text("You won “Tuesday”!")
    expect(cem.locator("#club-mine")).to_contain_text("“Tuesday” is over: your place is")
    press(boris, "Results", "link")
    expect(boris.locator("#club-standings tbody tr")).to_have_count(11)
    assert is_as_wide_as_the_screen(boris)
    assert_accessible(ayse)
    with boris.expect_download() as download:
        press(boris, "Export as CSV")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {row["place"] for row in rows if row["player"] == "Boris"} == {"1"} and len(
        {row["player"] for row in rows}
    ) == 11

    for _ in range(2):
        press(ayse, "Tournaments", "link")
        press(ayse, "The same as last time")
        ayse.locator("#club-tournaments li", has_text="Open for sign-up").get_by_role("link").click()
        add(ayse, "Boris", "Cem", "Dina", "Emre")
        start(ayse)
        boris.locator("#club-mine").get_by_role("button", name="Result", exact=True).click()
        save_result(boris, "Boris")
        expect(boris.locator("#club-mine")).to_contain_text("It counts once")
        press(ayse, "Confirm")
        expect(ayse.locator(".match .won")).to_have_count(1)
        assert play_out(ayse, decided=1) == 3
    press(boris, "Winter", "link")
    expect(boris.locator("#club-season .own-row td")).to_have_text([str(11 + 4 + 4), "3", "3"])
    assert is_as_wide_as_the_screen(boris)


def test_a_call_reaches_a_closed_page_and_a_second_device_takes_the_seat_and_stays_awake(
    club, visit, relay, push_service
):
    ayse, boris = club
    address = boris.url.partition("#")[2]
    cem = visit(relay.url, **PHONE)
    join(cem, address, "Cem")
    boris.click("#club-settings")
    press(boris, "Use on another device")
    tablet = visit(control(boris, "Link", "textbox").input_value(), wait=False)
    press(tablet, "Continue")
    expect(tablet.locator("#club-inside")).to_be_visible()
    press(boris, "Close")
    press(boris, "Play", "link")
    new_tournament(ayse, "knockout")
    add(ayse, "Ayşe", "Boris", "Cem")
    expect(control(boris, "Notify me")).to_be_visible()
    press(boris, "Notify me")
    until(boris, "window.subscribedTo")
    expect(boris.locator("#club-unsettled")).to_be_empty()
    boris.goto(f"{relay.url}healthz")  # The game is closed.
    start(ayse)
    push = push_service.messages.get(timeout=90)
    assert (push["address"], push["body"]) == (address, "Your match is ready. Come to the table now.")
    browser, workers = boris.context.new_cdp_session(boris), []
    browser.on("ServiceWorker.workerRegistrationUpdated", lambda it: workers.extend(it["registrations"]))
    browser.send("ServiceWorker.enable")
    while not workers:
        boris.wait_for_timeout(50)
    delivery = {"origin": relay.url, "registrationId": workers[0]["registrationId"], "data": json.dumps(push)}
    browser.send("ServiceWorker.deliverPushMessage", delivery)
    assert until(boris, FIRST)[:2] == ["Backgammon club", push["body"]]

    press(tablet, "Sit down")
    boris.goto(f"{relay.url}#{push['address']}")
    expect(control(boris, "Sit down here instead")).to_be_visible()
    press(boris, "Sit down here instead")
    expect(tablet.locator("#club-calls")).to_contain_text("You have sat down on another device")
    press(cem, "Sit down")
    until(boris, "window.awake")
    expect(tablet.locator("#club-mine")).to_contain_text("Your seat is on another device.")
    resign(boris)
    until(boris, "window.awake === false")


def test_a_slow_table_waits_in_the_club_and_counts_on_its_ladder(club):
    ayse, boris = club
    choose(boris, terms=Terms(1, VARIANTS["sudden-death"], clock=ClockSpeed.THREE_DAYS))
    choose(ayse)
    go(boris, address := ayse.url.partition("#")[2])
    press(boris, "Members", "link")
    press(boris, "Challenge")
    boris.locator("dialog[open] .primary").wait_for()
    boris.locator("dialog[open] .primary").click()
    expect(ayse.locator("#club-mine")).to_contain_text("could see a roll early")
    press(ayse, "Accept")
    first_mover(ayse, boris)
    go(boris, address)
    expect(control(boris, "Go to the table", "link")).to_be_visible()
    boris.reload()
    press(boris, "Go to the table", "link")
    play_until([ayse, boris], "match-over")
    press(boris, "Back to the club")
    expect(boris.locator("#club-mine b")).to_contain_text("10.0")


def test_a_swiss_on_real_boards_waits_for_its_organiser_and_notices_are_posted_pinned_and_taken_down(club, relay):
    ayse, boris = club
    submit(boris, "Notice", "Who has my dice cup?")
    submit(ayse, "Notice", "Doors open at seven")
    submit(ayse, "Message", "Welcome!")
    press(ayse, "Pin")
    expect(boris.locator("#club-notices .pinned")).to_have_count(2)
    expect(control(boris, "Take down")).to_have_count(1)
    ayse.locator("#club-notices li", has_text="dice cup").get_by_role("button", name="Take down").click()
    expect(boris.locator("#club-notices li")).to_have_count(1)

    new_tournament(ayse, "swiss", "On real boards")
    add(ayse, "Ayşe", "Boris", *GUESTS[:7])
    start(ayse)
    expect(boris.locator("#club-mine")).to_contain_text("Round 1")
    expect(control(boris, "Notify me")).to_have_count(0)  # Nobody is called to a real board.
    assert play_out(ayse) == 4
    press(boris, "Tournament", "link")
    expect(boris.locator("#club-tournament")).to_contain_text("An organiser pairs the next one.")
    ayse.locator("#club-entrants li", has_text="Dina").get_by_role("button", name="Withdraw").click()
    confirm(ayse, "Withdraw")
    go(boris, "")
    press(ayse, "Pair round 2")
    boris.locator("#waiting").get_by_text("Round 2: you play").click()
    expect(boris.locator("#club-matches h3")).to_have_text("Round 2")
    expect(boris.locator("#club-matches .match")).to_have_count(4)
    expect(boris.locator("#club-matches")).not_to_contain_text("Dina")

    press(ayse, "For a wall screen", "link")
    expect(control(ayse, "Close", "link")).to_be_visible()

    os.kill(relay.process.pid, signal.SIGSTOP)  # The line looks open, and is dead.
    expect(ayse.locator("#club-trouble")).to_contain_text("cannot be reached")
    os.kill(relay.process.pid, signal.SIGCONT)
    expect(ayse.locator("#club-trouble")).to_be_empty()
