"""Notifies a closed page by Web Push. It needs the `push` extra, so only a relay that is told to push imports it."""

import asyncio
import os
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

import aiohttp
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid, VapidException  # type: ignore[import-untyped]
from pywebpush import WebPusher, WebPushException  # type: ignore[import-untyped]
from yarl import URL

from game.formats.friend.entry import encode
from game.online.protocol import Subscription
from game.rules.json_fields import Json
from relay import logger

MOST_UNDER_WAY = 200
ANSWER_SECONDS = 10
KEEP_SECONDS = 60 * 60  # How long a service holds a notification for a phone that is off.


class Pusher:
    def __init__(self, contact: str, key_file: Path, services: Sequence[str]) -> None:
        """Makes the key if there is none yet. Raises ValueError if it, or the contact, will not do."""
        self._contact, self._services = contact, services
        self._under_way: set[asyncio.Task[None]] = set()
        try:
            self._vapid = Vapid.from_pem(_read_or_make_key(key_file))
            self._vapid.sign({"sub": contact, "aud": "https://example.org"})
        except VapidException:
            raise ValueError("the contact must be like mailto:you@example.org") from None
        point = self._vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.key = urlsafe_b64encode(point).decode().rstrip("=")

    def accepts(self, endpoint: str) -> bool:
        """A player names the address, so anything but a listed service could be somebody's private network."""
        try:
            url = URL(endpoint)
            return not url.user and any(fnmatchcase(str(url.origin()), service) for service in self._services)
        except ValueError:
            return False

    def send(self, subscription: Subscription, message: Json, on_gone: Callable[[], None] = lambda: None) -> None:
        """Returns at once. `on_gone` is called if the service says that the subscription has ended."""
        if len(self._under_way) >= MOST_UNDER_WAY:
            logger.warning("a push was dropped: %d are under way", MOST_UNDER_WAY)
        elif self.accepts(subscription["endpoint"]):  # The list may have changed since it was stored.
            task = asyncio.create_task(self._post(subscription, message, on_gone))
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)

    async def _post(self, subscription: Subscription, message: Json, on_gone: Callable[[], None]) -> None:
        """The library's own sender follows redirects, which would lead round the list."""
        url = URL(subscription["endpoint"])
        try:
            body, headers = await asyncio.to_thread(self._sealed, subscription, message)
            timeout = aiohttp.ClientTimeout(ANSWER_SECONDS)
            async with aiohttp.request(
                "POST", url, data=body, headers=headers, allow_redirects=False, timeout=timeout
            ) as answer:
                status = answer.status
        except (aiohttp.ClientError, TimeoutError, WebPushException, ValueError) as error:
            logger.warning("a push to %s failed: %s", url.host, type(error).__name__)  # Its text may hold the address.
            return
        if status in (404, 410):
            on_gone()
        elif status >= 300:
            logger.warning("a push to %s was refused with status %d", url.host, status)

    def _sealed(self, subscription: Subscription, message: Json) -> tuple[bytes, dict[str, str]]:
        body = WebPusher(subscription).encode(encode(message).encode())["body"]
        service = str(URL(subscription["endpoint"]).origin())
        proof = self._vapid.sign({"sub": self._contact, "aud": service, "exp": int(time.time()) + KEEP_SECONDS})
        return body, proof | {"Content-Encoding": "aes128gcm", "TTL": str(KEEP_SECONDS), "Urgency": "high"}


def _read_or_make_key(path: Path) -> bytes:
    if not path.exists():
        vapid = Vapid()
        vapid.generate_keys()
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            file.write(vapid.private_pem())
    return path.read_bytes()
