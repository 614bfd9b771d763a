"""One server as the manual sets it up: the unit's relay behind the real Caddy."""

import hashlib
import json
import shutil
import socket
from base64 import b64encode
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from game.online.client import Client
from game.online.credentials import Credentials
from game.rules import VARIANTS, Terms
from tests.browser.conftest import visits
from tests.browser.friends import sit_down
from tests.browser.playing import go, play_until, press, xgid
from tests.deploy.shipped import CONTACT, Caddy, Service
from tests.other_browsers.drivers import eventually
from tests.relay.test_process import greet, new_host
from tools.browser import chromium, reach, until
from tools.build.site import build

pytestmark = pytest.mark.heavy

RELEASE = "JSON.parse(document.getElementById('release').textContent).id"


@pytest.fixture
def service(site, tmp_path):
    service = Service(tmp_path, "--max-rooms-per-address", "2")
    service.install(site)
    service.start()
    yield service
    service.stop()
    assert "Traceback" not in service.log_file.read_text()


@pytest.fixture
def caddy(service, tmp_path):
    with Caddy(tmp_path, service.port).running() as caddy:
        yield caddy


@pytest.fixture
def visit(caddy):
    """Chromium trusts Caddy's authority, and no other stranger."""
    certificate = x509.load_pem_x509_certificate((caddy.authority / "intermediate.crt").read_bytes())
    key = certificate.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    trusted = f"--ignore-certificate-errors-spki-list={b64encode(hashlib.sha256(key).digest()).decode()}"
    with chromium("--disable-gpu", trusted) as browser, visits(browser, caddy.url) as visit:
        yield visit


def sit(caddy, client, source="127.0.0.2", **options):
    line = socket.create_connection(("127.0.0.1", caddy.port), source_address=(source, 0))
    url = f"wss://localhost:{caddy.port}/ws/{client.credentials.room}"
    with connect(url, sock=line, ssl=caddy.trust, open_timeout=60, **options) as secure:
        return greet(secure, client)


def fetch(caddy, path, **headers):
    opener = build_opener(ProxyHandler({}), HTTPSHandler(context=caddy.trust))
    opener.addheaders = list(headers.items())
    with opener.open(caddy.url + path) as answer:
        return answer.headers, answer.read()


def test_friends_play_through_an_upgrade_and_the_site_then_works_offline(service, caddy, visit, tmp_path):
    host, guest = visit(service_workers="allow"), visit()
    go(guest, "more/privacy")
    expect(guest.locator("#privacy-contact")).to_have_text(CONTACT)
    go(guest, "")
    mover, other = sit_down(host, guest, Terms(1, VARIANTS["hypergammon"]))
    host.wait_for_selector("html[data-offline=ready]")

    new_release = build(tmp_path / "next", relay=f"wss://localhost:{caddy.port}")
    assert new_release != host.evaluate(RELEASE)
    play_until(mover, "done")
    service.stop()
    press(mover, "Done")
    service.install(tmp_path / "next")
    service.start()
    reach(other, "roll", "move")

    host.evaluate("navigator.serviceWorker.ready.then((registration) => void registration.update())")
    until(host, f"caches.match('./', {{cacheName: `sheshbesh {caddy.url} {new_release}`}}).then(Boolean)")
    eventually(lambda: host.reload() and host.evaluate(RELEASE) == new_release)
    play_until([host, guest], "match-over")
    assert xgid(host)[5:7] == xgid(guest)[6:4:-1] != ["0", "0"]

    service.stop()
    host.context.set_offline(True)
    host.goto("about:blank")
    host.goto(caddy.url)
    reach(host, "idle")
    press(host, "Vs. computer")
    play_until(host, "done")
    press(host, "Done")
    reach(host, "roll", "move", "cube")


def test_limits_count_each_visitors_own_address_whatever_it_claims(caddy):
    claims = [{"X-Forwarded-For": f"198.51.100.{number}"} for number in range(3)]
    troubles = [sit(caddy, new_host(), additional_headers=claim).trouble for claim in claims]
    assert troubles == [None, None, "too-many-rooms"]
    assert sit(caddy, new_host(), source="127.0.0.3").live


def test_no_log_has_an_invitation_even_when_the_relay_is_down(service, caddy):
    host = sit(caddy, new_host())
    service.stop()
    with pytest.raises(InvalidStatus, match="502"):
        sit(caddy, host)
    eventually(lambda: "502" in caddy.log_file.read_text().partition("http.log.error")[2])
    assert host.credentials.room not in caddy.log_file.read_text() + service.log_file.read_text()


def test_the_site_is_compressed_cannot_be_framed_and_knows_its_address(site, caddy):
    [interpreter] = site.glob("static/pyodide-*/*.wasm")
    headers, _ = fetch(caddy, str(interpreter.relative_to(site)), **{"Accept-Encoding": "br"})
    assert headers["Content-Encoding"] == "br"
    headers, page = fetch(caddy, "")
    assert headers["Content-Security-Policy"] == "frame-ancestors 'none'"
    assert f'"{caddy.url}preview.jpg"'.encode() in page
    assert json.loads(fetch(caddy, "about")[1]) == {"contact": CONTACT, "backup_days": 7}


def test_a_table_comes_back_from_the_daily_backup(service, caddy):
    host, backups = sit(caddy, new_host()), service.data / "backups"
    [empty] = eventually(lambda: list(backups.glob("*.db")))
    service.stop()
    empty.rename(backups / "relay-2001-01-01.db")
    service.start()
    eventually(lambda: not (backups / "relay-2001-01-01.db").exists())

    service.stop()
    for file in service.data.glob("relay.db*"):
        file.unlink()
    [backup] = backups.iterdir()
    shutil.copy(backup, service.data / "relay.db")
    service.start()
    assert sit(caddy, Client(Credentials.new(host.credentials.room), print)).live, "a guest finds the table"
