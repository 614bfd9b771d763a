"""The browser's global scope, as Pyodide shows it."""

from typing import Any

def __getattr__(name: str) -> Any: ...
