"""Gets the attention of a player who looks elsewhere: by the bar, the tab, a chime and a notification."""

from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException

from game.ui.board.sounds import Beat
from web.board import sound
from web.shell.app import App
from web.shell.dom import element, is_news, start, update

CHIME = (Beat(0, 0.2, 784, 0.5), Beat(0.16, 0.2, 1047, 0.8))
_marks: dict[str, list[str]] = {}
_icon = js.document.querySelector("link[rel=icon]")
_plain_icon = _icon.href, _icon.type


def mark_tab(app: App, place: str, reasons: list[str], *, is_in_view: bool) -> None:
    """What waits for the player at a place, in a few words each. The marks stay until the place takes them back."""
    _marks[place] = reasons
    update(f"to-{place}", className="calls" if reasons and not is_in_view else "")
    waiting = [reason for each in sorted(_marks) for reason in _marks[each]]
    if is_news("tab", "marks", waiting):
        app.screens.mark_title(waiting[0] if waiting else "")
        _icon.href, _icon.type = (_icon_with_dot(), "image/png") if waiting else _plain_icon
        start(_set_app_badge(len(waiting)))


def ring(text: str, tag: str = "") -> None:
    """The service worker shows a push under its room's tag too, so the two never pile up."""
    sound.play(CHIME)
    if js.document.hidden and permission() == "granted":
        start(_notify(text, tag))


def permission() -> str:
    """Either "default", "granted" or "denied". Plain HTTP has no notifications, nor has an iPhone outside an app."""
    return str(js.Notification.permission) if hasattr(js, "Notification") and js.isSecureContext else "denied"


async def take_back(tag: str) -> None:
    with suppress(JsException):
        if permission() == "granted" and (registration := await _registration()):
            for notification in await registration.getNotifications(tag=tag):
                notification.close()


async def _registration() -> Any:
    return hasattr(js.navigator, "serviceWorker") and await js.navigator.serviceWorker.getRegistration()


async def _notify(text: str, tag: str) -> None:
    with suppress(JsException):
        if registration := await _registration():
            await registration.showNotification(text, tag=tag)
        else:
            js.Notification.new(text, tag=tag)


def _icon_with_dot() -> str:
    canvas = js.document.createElement("canvas")
    canvas.width = canvas.height = 64
    pen = canvas.getContext("2d")
    with suppress(JsException):  # The picture failed to load, and the dot alone will do.
        pen.drawImage(element("brand").querySelector("img"), 0, 0, 64, 64)
    pen.fillStyle, pen.strokeStyle, pen.lineWidth = "#e0301e", "#fff", 4
    pen.arc(46, 18, 16, 0, 7)
    pen.fill()
    pen.stroke()
    return str(canvas.toDataURL())


async def _set_app_badge(count: int) -> None:
    with suppress(AttributeError, JsException):  # Only an installed app has one.
        await js.navigator.setAppBadge(count)
