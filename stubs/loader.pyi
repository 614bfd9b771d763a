"""What web/boot/loader.js hands to Python."""

from typing import Any

release: str
catalogue: Any

def finish() -> None: ...
def fail(error: str) -> None: ...
