"""A position as people paste it: an ID or another program's text, alone, in a link, or with words round it."""

import re
from itertools import product
from urllib.parse import unquote

from game.formats.errors import FormatError, quoted, reading
from game.formats.gnu_id import POSITION_ID, POSITION_LABEL, read_gnu_id
from game.formats.match_files.importer import Imported
from game.formats.match_files.sgf_reader import SGF, read_sgf
from game.formats.text_boards import FIBS, SNOWIE, read_fibs, read_snowie
from game.formats.xgid import BOARD_LENGTH, Diagram, read_xgid
from game.i18n import _
from game.rules import STANDARD, Variant

LONGEST_PASTE = 10_000
EM_DASH, EN_DASH = "\u2014", "\u2013"
HYPHENS = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2212"), "-")
DASHES = f"-{EM_DASH}{EN_DASH}"
EMPHASIS = re.compile(r"[_*`~]+")  # Markdown's. No ID has these.
LABEL = re.compile(r"(?i)xgid\s*[=:]\s*(?!\s|xgid)")
FIELDS = rf"(?::[{DASHES}]?\w*)"
XGID = re.compile(rf"(?<![{DASHES}\w])([{DASHES}A-Za-z]{{8,}})({FIELDS}{{9}}:[0-9]+(?:,[0-9]+)*|{FIELDS}{{3,9}})")


def read_position(
    text: str, variant: Variant | None = None, *, koks: bool | None = None, about_cube: bool = False
) -> Diagram:
    """Asked `about_cube`, an XGID has a cube whatever its limit."""
    if len(text) > LONGEST_PASTE:
        raise FormatError(_("a position may have at most {most} characters").format(most=LONGEST_PASTE))
    if SGF.search(text):
        return only_position(read_sgf(text))
    text = EMPHASIS.sub(" ", unquote(unquote(text))).translate(HYPHENS)  # A link inside a link is escaped twice.
    for pattern, read in ((FIBS, read_fibs), (SNOWIE, read_snowie)):
        if found := pattern.search(text):
            with reading():
                return read(found, variant or STANDARD, koks)
    if xgid := XGID.search(LABEL.sub(" ", text)):
        fields = re.sub(f"[{DASHES}]", "-", xgid[2])
        return read_xgid(_with_hyphens(xgid[1]) + fields, variant, koks=koks, about_cube=about_cube)
    if POSITION_ID.search(text) or POSITION_LABEL.search(text):
        return read_gnu_id(text, variant, koks=koks)
    if label := LABEL.search(text):  # It is damaged, and reading it says how.
        return read_xgid("".join(text[label.end() :].split()[:1]), variant, koks=koks)
    raise FormatError(_("{text} is neither an XGID nor a GNU Backgammon ID").format(text=quoted(text.strip())))


def only_position(found: list[Imported]) -> Diagram:
    if len(found) > 1 or found[0].position is None:
        raise FormatError(_("this is a match, not one position"))
    return found[0].position


def _with_hyphens(board: str) -> str:
    """Word processors and blogs join hyphens into dashes, each in its own way. The board's length shows which."""
    widths = product((1, 2, 3), (1, 2))
    readings = {board.replace(EM_DASH, "-" * em).replace(EN_DASH, "-" * en) for em, en in widths}
    fitting = [reading for reading in readings if len(reading) == BOARD_LENGTH]
    if len(readings) > 1 and len(fitting) != 1:
        raise FormatError(_("the XGID's hyphens have been turned into long dashes: copy it again as plain text"))
    return fitting[0] if fitting else board
