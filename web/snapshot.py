"""What a return visit finds already imported. None of it may touch the page, or hold words, which have a language."""

import importlib
import sys

READY_MADE = ("base64", "html", "json", "pickle", "game.ui.i18n", "game.rules", "game.table", "game.formats.record")


def prepare() -> None:
    for module in READY_MADE:
        importlib.import_module(module)


def wake() -> None:
    """Otherwise each visit would draw the same random numbers."""
    if random := sys.modules.get("random"):
        random.seed()
