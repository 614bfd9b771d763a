"""The worker's side of `web.computer`."""

import pickle

import js
from pyodide.ffi import to_js


async def serve(urls: str) -> None:
    js.onmessage = lambda event: js.postMessage(
        to_js(pickle.dumps((pickle.loads(event.data.to_bytes())[0], None, pickle.dumps(None))))
    )
    js.postMessage(to_js(pickle.dumps((0, None, None))))
