"""What web/boot/loader.js hands to Python."""

from typing import Any

release: str
catalogue: Any

async def add(bundle: Any) -> None: ...
def finish() -> None: ...
def fail(error: str) -> None: ...
