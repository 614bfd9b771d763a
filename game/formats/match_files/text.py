"""Bytes to text: Unicode, or one code page. A few names are too little for any detector to tell code pages apart."""

import codecs

from charset_normalizer import from_bytes

from game.formats.errors import FormatError
from game.i18n import _

UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
WESTERN = "cp1252"
CODE_PAGES = {"ru": "cp1251", "el": "cp1253", "tr": "cp1254"}  # By language.


def decode(data: bytes, code_page: str = WESTERN) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    # Rows of figures and slashes would pass for a mess at the usual threshold.
    best = from_bytes(data, cp_isolation=[*UNICODE, code_page], threshold=1, preemptive_behaviour=False).best()
    if best is None:
        raise FormatError(_("this is not a match file: it is no text, nor a file of eXtreme Gammon's"))
    return str(best), best.encoding


def code_page_named(name: str) -> str | None:
    """Python's name for a code page, or None for Unicode and for what is no code page."""
    try:
        known = codecs.lookup(name).name
    except (LookupError, ValueError):
        return None
    return None if known.startswith("utf") else known


def code_page_warning(code_page: str) -> str:
    name = code_page.replace("cp125", "Windows-125").replace("_", "-")
    cause = _("the file is not in Unicode, so its letters were read as {code_page}: check the names")
    return cause.format(code_page=name)
