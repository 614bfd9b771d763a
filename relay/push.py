"""Notifies a closed page by Web Push. It needs the `push` extra, so only a relay that is told to push imports it."""

import asyncio
import os
import re
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

import aiohttp
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid  # type: ignore[import-untyped]
from pywebpush import WebPusher, WebPushException  # type: ignore[import-untyped]
from yarl import URL

from game.formats.friend.entry import encode
from game.online.clock import DAY
from game.online.protocol import Subscription
from game.rules.json_fields import Json
from relay import logger

MOST_UNDER_WAY = 10_000  # Most of them wait for another try.
MOST_AT_ONCE = 200
ANSWER_SECONDS = 10
RETRY_SECONDS = (5, 30, 300, 1800)
PROOF_SECONDS = 60 * 60
# Apple's service refuses a contact whose host is not a public name.
CONTACT = re.compile(r"(mailto:[^@\s]+@|https://)([\w-]+\.)+(?!(local|localhost|invalid)\b)[^\W\d][\w-]+(/\S*)?")


class Pusher:
    def __init__(self, contact: str, key_file: Path, services: Sequence[str]) -> None:
        """Makes the key if there is none yet. Raises ValueError if it, or the contact, will not do."""
        if not CONTACT.fullmatch(contact):
            raise ValueError("the contact must be like mailto:you@example.org or https://example.org, on a public host")
        self._contact, self._services = contact, services
        self._under_way: set[asyncio.Task[None]] = set()
        self._posting = asyncio.Semaphore(MOST_AT_ONCE)
        self._vapid = Vapid.from_pem(_read_or_make_key(key_file))
        self._vapid.conf = {"no-strict": True}  # Its own check refuses most https: contacts.
        point = self._vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.key = urlsafe_b64encode(point).decode().rstrip("=")

    def accepts(self, endpoint: str) -> bool:
        """A player names the address, so anything but a listed service could be somebody's private network."""
        try:
            url = URL(endpoint)
            return not url.user and any(fnmatchcase(str(url.origin()), service) for service in self._services)
        except ValueError:
            return False

    def send(
        self,
        subscription: Subscription,
        message: Json,
        on_gone: Callable[[], None] = lambda: None,
        keep_seconds: float = DAY,
        is_still_true: Callable[[], bool] = lambda: True,
    ) -> None:
        """Returns at once. `on_gone` is called if the service says that the subscription has ended.

        The service holds the message for `keep_seconds` while the phone is off. One that fails is tried again.
        """

        async def keep_trying(keep_seconds: float) -> None:
            for wait in (0, *RETRY_SECONDS):
                await asyncio.sleep(wait)
                keep_seconds -= wait
                if wait and not (keep_seconds > 0 and is_still_true()):
                    return
                async with self._posting:
                    status = await self._post(subscription, message, max(1, round(keep_seconds)))
                if status in (404, 410):
                    on_gone()
                if status < 500 and status != 429:
                    return

        if len(self._under_way) >= MOST_UNDER_WAY:
            logger.warning("a push was dropped: %d are under way", MOST_UNDER_WAY)
        elif self.accepts(subscription["endpoint"]):  # The list may have changed since it was stored.
            task = asyncio.create_task(keep_trying(keep_seconds))
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)

    async def _post(self, subscription: Subscription, message: Json, keep_seconds: int) -> int:
        """Gives a status. The library's own sender follows redirects, which would lead round the list."""
        url = URL(subscription["endpoint"])
        try:
            body, headers = await asyncio.to_thread(self._sealed, subscription, message)
            headers |= {"Content-Encoding": "aes128gcm", "TTL": str(keep_seconds), "Urgency": "high"}
            timeout = aiohttp.ClientTimeout(ANSWER_SECONDS)
            async with aiohttp.request(
                "POST", url, data=body, headers=headers, allow_redirects=False, timeout=timeout
            ) as answer:
                if answer.status >= 300 and answer.status not in (404, 410):
                    logger.warning("a push to %s was refused with status %d", url.host, answer.status)
                return answer.status
        except (aiohttp.ClientError, TimeoutError, WebPushException, ValueError) as error:
            logger.warning("a push to %s failed: %s", url.host, type(error).__name__)  # Its text may hold the address.
            return 503 if isinstance(error, aiohttp.ClientError | TimeoutError) else 400

    def _sealed(self, subscription: Subscription, message: Json) -> tuple[bytes, dict[str, str]]:
        body = WebPusher(subscription).encode(encode(message).encode())["body"]
        service = str(URL(subscription["endpoint"]).origin())
        return body, self._vapid.sign({"sub": self._contact, "aud": service, "exp": int(time.time()) + PROOF_SECONDS})


def _read_or_make_key(path: Path) -> bytes:
    if not path.exists():
        vapid = Vapid()
        vapid.generate_keys()
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            file.write(vapid.private_pem())
    return path.read_bytes()
