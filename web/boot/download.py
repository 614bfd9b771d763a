"""Fetches one of the release's files, in the page or in the worker."""

from asyncio import wait_for

import js
from pyodide.ffi import JsException

SILENCE_SECONDS = 30


async def download(url: str) -> bytes:
    """Raises ConnectionError if the file cannot be had, or the line goes silent."""
    request, parts = js.AbortController.new(), []
    try:
        response = await wait_for(js.fetch(url, signal=request.signal), SILENCE_SECONDS)
        if not response.ok:
            raise ConnectionError(f"{response.status} for {url}")
        reader = response.body.getReader()
        while not (part := await wait_for(reader.read(), SILENCE_SECONDS)).done:
            parts.append(part.value.to_bytes())
    except (JsException, TimeoutError) as error:
        request.abort()
        raise ConnectionError(f"{error!r} for {url}") from None
    return b"".join(parts)
