"""PyScript's bridge to JavaScript."""

from typing import Any

def __getattr__(name: str) -> Any: ...
