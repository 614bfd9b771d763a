"""A position as people paste it: an XGID or a GNU Backgammon ID, alone, in a link, or with words round it."""

import re
from itertools import product
from urllib.parse import unquote

from game.formats.errors import FormatError, quoted
from game.formats.gnu_id import POSITION_ID, POSITION_LABEL, read_gnu_id
from game.formats.xgid import BOARD_LENGTH, Diagram, read_xgid
from game.i18n import _
from game.rules import Variant

LONGEST_PASTE = 10_000
EM_DASH, EN_DASH = "\u2014", "\u2013"
HYPHENS = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2212"), "-")
DASHES = f"-{EM_DASH}{EN_DASH}"
LABEL = re.compile(r"(?i)xgid\s*[=:]\s*(?!\s|xgid)")
FIELDS = rf"(?::[{DASHES}]?\w*)"
XGID = re.compile(rf"(?<![{DASHES}\w])([{DASHES}A-Za-z]{{8,}})({FIELDS}{{9}}:[0-9]+(?:,[0-9]+)*|{FIELDS}{{3,9}})")


def read_position(text: str, variant: Variant | None = None, *, koks: bool | None = None) -> Diagram:
    if len(text) > LONGEST_PASTE:
        raise FormatError(_("a position may have at most {most} characters").format(most=LONGEST_PASTE))
    text = unquote(unquote(text)).translate(HYPHENS)  # A link inside a link is escaped twice.
    if xgid := XGID.search(LABEL.sub(" ", text)):
        return read_xgid(_with_hyphens(xgid[1]) + re.sub(f"[{DASHES}]", "-", xgid[2]), variant, koks=koks)
    if POSITION_ID.search(text) or POSITION_LABEL.search(text):
        return read_gnu_id(text, variant, koks=koks)
    if label := LABEL.search(text):  # It is damaged, and reading it says how.
        return read_xgid("".join(text[label.end() :].split()[:1]), variant, koks=koks)
    raise FormatError(_("{text} is neither an XGID nor a GNU Backgammon ID").format(text=quoted(text.strip())))


def _with_hyphens(board: str) -> str:
    """Word processors and blogs join hyphens into dashes, each in its own way. The board's length shows which."""
    widths = product((1, 2, 3), (1, 2))
    readings = {board.replace(EM_DASH, "-" * em).replace(EN_DASH, "-" * en) for em, en in widths}
    fitting = [reading for reading in readings if len(reading) == BOARD_LENGTH]
    if len(readings) > 1 and len(fitting) != 1:
        raise FormatError(_("the XGID's hyphens have been turned into long dashes: copy it again as plain text"))
    return fitting[0] if fitting else board
