"""The SIMD kernel in the browser."""

from typing import Any

import js
from pyodide.ffi import JsException, to_js

from game.ai.net import Kernel


class _BrowserKernel:
    def __init__(self, exports: Any) -> None:
        self._exports, self._answer = exports, exports.answer
        self._bytes = js.Uint8Array.new(exports.memory.buffer)

    def reserve(self, pages: int) -> int:
        address: int = self._exports.reserve(pages)
        self._bytes = js.Uint8Array.new(self._exports.memory.buffer)  # Growing the memory cuts off the old view.
        return address

    def answer(self, net: int, rows: int, count: int, out: int) -> None:
        self._answer(net, rows, count, out)

    def write(self, address: int, data: bytes) -> None:
        self._bytes.subarray(address, address + len(data)).assign(data)

    def read(self, address: int, size: int) -> bytes:
        data: bytes = self._bytes.subarray(address, address + size).to_bytes()
        return data


def load(wasm: bytes) -> Kernel | None:
    """None in a browser without WebAssembly SIMD."""
    try:
        return _BrowserKernel(js.WebAssembly.Instance.new(js.WebAssembly.Module.new(to_js(wasm))).exports)
    except JsException:
        return None
