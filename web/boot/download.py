"""Fetches one of the release's files, in the page or in the worker."""

import js
from pyodide.ffi import JsException


async def download(url: str) -> bytes:
    """Raises ConnectionError if the file cannot be had."""
    try:
        response = await js.fetch(url)
        if not response.ok:
            raise ConnectionError(f"{response.status} for {url}")
        content: bytes = (await response.arrayBuffer()).to_bytes()
    except JsException as error:
        raise ConnectionError(f"{error} for {url}") from None
    return content
