"""A position as people paste it: an XGID or a GNU Backgammon ID, alone or with words and a diagram round it."""

import re

from game.formats.errors import FormatError, quoted
from game.formats.gnu_id import POSITION_ID, read_gnu_id
from game.formats.xgid import Diagram, read_xgid
from game.i18n import _
from game.rules import Variant

LONGEST_PASTE = 10_000
NAMED_XGID = re.compile(r"(?i)xgid\s*[=:]\s*[-\w:,]*")
BARE_XGID = re.compile(r"(?<![-\w])[-A-Za-z]+(?::[-\w,]*){3,}")


def read_position(text: str, variant: Variant | None = None, *, koks: bool | None = None) -> Diagram:
    if len(text) > LONGEST_PASTE:
        raise FormatError(_("a position may have at most {most} characters").format(most=LONGEST_PASTE))
    if xgid := NAMED_XGID.search(text) or BARE_XGID.search(text):
        return read_xgid(xgid[0], variant, koks=koks)
    if POSITION_ID.search(text):
        return read_gnu_id(text, variant, koks=koks)
    raise FormatError(_("{text} is neither an XGID nor a GNU Backgammon ID").format(text=quoted(text.strip())))
