"""Long work in the page, done a little at a time."""

import asyncio
import time
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")
LONGEST_SECONDS = 0.02


async def with_pauses(items: Iterable[T]) -> list[T]:
    """Lets the page draw and answer taps while the items are made."""
    made, since = [], time.monotonic()
    for item in items:
        made.append(item)
        if time.monotonic() - since > LONGEST_SECONDS:
            await asyncio.sleep(0)
            since = time.monotonic()
    return made
