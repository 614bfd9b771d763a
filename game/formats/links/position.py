"""A position's address in the page. Beside the XGID it carries the rules that no ID can.

position=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:5:6&variant=caucasian&rules=koks,open_afresh
"""

from urllib.parse import parse_qsl

from game.formats.errors import FormatError
from game.formats.ids import LONGEST_PASTE, read_position
from game.formats.xgid import Diagram, write_xgid
from game.i18n import _
from game.rules import STANDARD, VARIANTS, Situation
from game.rules.endings import is_deadlocked
from game.rules.json_fields import Json
from game.rules.terms import LATER_OPTIONS, OPTIONS

WORD = "position="
IN_THE_XGID = ("cube", "jacoby", "beavers")
RULES = [option for option in OPTIONS + LATER_OPTIONS if option not in IN_THE_XGID]
AFTER_A_LINK = ".,;!?)]>\"'_*`~"  # Punctuation and Markdown, which a copied link takes along.
STARTED = "started"  # With draws: the side on roll made the game's first move.


def position_address(situation: Situation, doubled: bool = False, *, mover_on_top: bool = False) -> str:
    """The fragment, without its #. With `doubled`, the side on roll has offered the cube."""
    terms = situation.terms
    address = WORD + write_xgid(situation, mover_on_top=mover_on_top, doubled=doubled).removeprefix("XGID=")
    if "variant" in terms.changed:
        address += f"&variant={terms.variant.id}"
    rules = [rule for rule in RULES if getattr(terms, rule)]
    if terms.draws and situation.started:
        rules.append(STARTED)
    return f"{address}&rules={','.join(rules)}" if rules else address


def read_position_link(text: str) -> Diagram | None:
    """From one of our links, with any words round it. None if the text has no such link."""
    if not (text.startswith(WORD) or "#" + WORD in text) or len(text) > LONGEST_PASTE:
        return None
    fields = dict(parse_qsl(text[text.index(WORD) :].split()[0].replace("+", "%2B"), keep_blank_values=True))
    variant = VARIANTS.get(fields.get("variant", STANDARD.id).rstrip(AFTER_A_LINK))
    rules = set(filter(None, fields.get("rules", "").rstrip(AFTER_A_LINK).split(",")))
    if variant is None or rules - {*RULES, STARTED}:
        raise FormatError(_("the link names a game or a rule that this version does not know: reload to update"))
    diagram = read_position(fields["position"], variant)
    options: Json = {rule: rule in rules for rule in RULES}
    options["koks"] &= variant.koks
    situation = diagram.situation._replace(terms=diagram.situation.terms._replace(**options), started=STARTED in rules)
    return diagram._replace(situation=situation.checked())


def require_in_play(situation: Situation) -> Situation:
    before = situation.flipped()
    if before.ending(before.position) or is_deadlocked(situation.position, situation.terms.variant.track):
        raise FormatError(_("the game in this position is already over"))
    return situation
