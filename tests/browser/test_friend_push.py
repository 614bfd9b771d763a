"""A call travels from the relay, through a push service of our own, to the real service worker."""

import json

from playwright.sync_api import expect

from tests.browser.friends import checked, follow, invite, remote_guest
from tests.browser.playing import press
from tests.relay.push_service import PushService
from tests.relay.running import RunningRelay
from tools.browser import until

# Only the subscribing is replaced, since the browser would do that with its maker's service, and the question.
STAND_INS = """
    PushManager.prototype.subscribe = async (how) => { window.subscribedTo = how.applicationServerKey; return %s };
    Object.defineProperty(Notification, "permission", { get: () => window.asked ? "granted" : "default" });
    Notification.requestPermission = async () => { window.asked = true };
    Object.defineProperty(document, "hidden", { get: () => !!window.isHidden });
"""
SHOWN = "navigator.serviceWorker.ready.then((it) => it.getNotifications())"
FIRST = f"{SHOWN}.then(([it]) => it && [it.title, it.body, it.tag])"


def set_hidden(page, hidden):
    page.evaluate("it => { isHidden = it; document.dispatchEvent(new Event('visibilitychange')) }", hidden)


def test_a_closed_page_is_called_by_push_and_a_hidden_one_calls_by_itself(visit, site, tmp_path):
    with (
        PushService() as service,
        RunningRelay(tmp_path, "--push", "mailto:operator@example.org", "--push-service", service.origin) as relay,
    ):
        script = STAND_INS % json.dumps(service.subscription)
        options = {"service_workers": "allow", "permissions": ["notifications"]}
        page = visit(relay.url, before=lambda page: page.add_init_script(script), **options)
        link = invite(page)
        room = link.partition("=")[2]
        assert not page.evaluate("window.asked")
        press(page, "Notify me when my friend joins")
        key = until(page, "window.subscribedTo")
        follow(page, "#friends")
        expect(page.locator("#friends-list li")).to_have_count(1)
        page.goto(f"{relay.url}healthz")  # The game is closed, and its worker can still be asked what it shows.

        with remote_guest(relay, link, "Борис") as friend:
            call = service.messages.get(timeout=60)
            assert service.sender == key
            browser, registrations = page.context.new_cdp_session(page), []
            browser.on("ServiceWorker.workerRegistrationUpdated", lambda it: registrations.extend(it["registrations"]))
            browser.send("ServiceWorker.enable")
            while not registrations:
                page.wait_for_timeout(50)
            delivery = {"origin": relay.url, "registrationId": registrations[0]["registrationId"]}
            browser.send("ServiceWorker.deliverPushMessage", delivery | {"data": json.dumps(call)})
            assert until(page, FIRST) == ["Борис", "Your friend has joined.", room]

            page.add_init_script("window.asked = true")
            page.goto(link)
            checked(page, 1)
            until(page, f"{SHOWN}.then((all) => !all.length)")
            set_hidden(page, True)
            friend.client.talk.say("Nice move!")
            friend.until(lambda: not friend.client.talk.is_sending)
            assert until(page, FIRST) == ["Борис: Nice move!", "", room]
            assert page.title().startswith("● ")
        page.close()
