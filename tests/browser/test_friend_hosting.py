"""Friend matches wherever the site may sit: on a home network over plain HTTP, or on a static host."""

import pytest
from playwright.sync_api import expect

from relay.addresses import home_address
from tests.browser.friends import checked, first_mover, invite, remote_guest
from tests.browser.playing import control, press
from tests.relay.running import RunningRelay
from tools.browser import static_server
from tools.build.site import build
from web.shell.qr import qr_path


@pytest.mark.skipif(not home_address(), reason="this machine is on no network")
def test_on_a_home_network_the_link_has_that_address_and_plain_http_is_enough(visit, tmp_path):
    with RunningRelay(tmp_path, "--host", "0.0.0.0") as relay:
        home = relay.process.stdout.readline().removeprefix("On your network: ").strip()
        assert home == f"http://{home_address()}:{relay.port}/"
        host = visit(relay.url)
        link = invite(host)
        assert link.startswith(f"{home}#join=")
        expect(host.locator("#invite-loopback")).to_be_hidden()
        press(host, "QR code")
        expect(host.locator("#qr-squares")).to_have_attribute("d", qr_path(link)[1])

        guest = visit(link)
        assert guest.evaluate("[isSecureContext, !!crypto.subtle, !!navigator.clipboard]") == [False] * 3
        press(guest, "Join")
        first_mover(host, guest)
        invite(guest)
        press(guest, "Copy")
        expect(guest.locator("#notice")).to_have_text("The link is copied.")
        for page in (host, guest):
            page.close()
    visit.faults[:] = [fault for fault in visit.faults if home not in fault]


@pytest.mark.heavy
def test_a_static_site_waits_for_its_relay_elsewhere_and_then_plays_through_it(visit, tmp_path):
    with RunningRelay(tmp_path) as relay, static_server(tmp_path) as root:
        build(tmp_path / "game", relay=f"ws://127.0.0.1:{relay.port}")
        relay.kill()
        page = visit(f"{root}game/")
        press(page, "With a friend")
        expect(page.locator("#connecting-error")).to_contain_text("The server cannot be reached.")
        relay.start()
        expect(control(page, "Link", "textbox")).to_be_visible()
        link = control(page, "Link", "textbox").input_value()
        assert link.startswith(f"{root}game/#join=")
        with remote_guest(relay, link):
            checked(page, 1)
        page.close()
