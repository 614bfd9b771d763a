"""What a return visit finds already imported. None of it may touch the page, or hold words, which have a language."""

import importlib
import sys
import zipimport

READY_MADE = ("base64", "html", "json", "pickle", "game.i18n", "game.rules", "game.table", "game.formats.record")


def prepare() -> None:
    for module in READY_MADE:
        importlib.import_module(module)


def wake() -> None:
    zipimport.zipimporter("/code.zip").invalidate_caches()  # The worker's archive is not the one that was read.
    if random := sys.modules.get("random"):
        random.seed()  # Or every visit would draw the same numbers.
