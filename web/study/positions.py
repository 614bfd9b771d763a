"""A position on its way in or out: as an ID, or as a link, which also carries the rules that an ID cannot."""

from urllib.parse import parse_qsl

from game.formats.errors import FormatError
from game.formats.ids import LONGEST_PASTE, read_position
from game.formats.xgid import write_xgid
from game.i18n import _
from game.rules import STANDARD, VARIANTS, Situation, Terms
from game.rules.endings import is_deadlocked
from game.rules.json_fields import read_choice
from game.ui.names import special_rules, variant_name
from web.study.access import LINK
from web.study.figures import terms_text

FLAGS = ("koks", "draws", "giveaway", "started")
# An ID names no game, so the player picks one of these beside it.
GAMES = {key: Terms(variant=variant) for key, variant in VARIANTS.items()} | {
    "draws": Terms(draws=True),
    "giveaway": Terms(giveaway=True),
}


def game_of(terms: Terms) -> str:
    return next(
        key for key, game in GAMES.items() if game == terms._replace(length=game.length, cube=False, koks=False)
    )


def game_name(key: str) -> str:
    return " · ".join(special_rules(GAMES[key])) or variant_name(STANDARD)


def write_fragment(situation: Situation) -> str:
    terms = situation.terms
    values = (terms.koks, terms.draws, terms.giveaway, terms.draws and situation.started)
    flags = ",".join(flag for flag, is_set in zip(FLAGS, values, strict=True) if is_set)
    parts = [LINK + write_xgid(situation).removeprefix("XGID=")]
    parts += [f"variant={terms.variant.id}"] * ("variant" in terms.changed) + [f"rules={flags}"] * bool(flags)
    return "&".join(parts)


def read_pasted(text: str, game: str = STANDARD.id) -> Situation:
    """From an XGID, a GNU Backgammon ID or one of our links. Raises GameError."""
    if LINK in text and len(text) <= LONGEST_PASTE:
        return _in_play(_read_link(text[text.index(LINK) :].split()[0]))
    chosen = GAMES[game]
    situation = read_position(text, chosen.variant if chosen.changed else None).situation
    if chosen.draws or chosen.giveaway:
        situation = situation._replace(terms=chosen._replace(length=situation.terms.length))
    return _in_play(situation)


def describe(situation: Situation, *, flipped: bool = False) -> str:
    """The terms, the score and the race, for the side on roll or, if `flipped`, for the other."""
    seen = situation.flipped() if flipped else situation
    parts = [terms_text(seen.terms._replace(cube=False, koks=False))]
    parts.append(_("Score {mine} : {theirs}").format(mine=seen.my_score, theirs=seen.their_score))
    parts += [_("Crawford game")] * seen.crawford
    parts.append(_("Pips {mine} : {theirs}").format(mine=seen.position.my_pips, theirs=seen.position.their_pips))
    return " · ".join(parts)


def _read_link(fragment: str) -> Situation:
    fields = dict(parse_qsl(fragment, keep_blank_values=True))
    variant = VARIANTS[read_choice(fields.get("variant", STANDARD.id), "the variant", VARIANTS)]
    flags = {read_choice(flag, "a rule", list(FLAGS)) for flag in fields.get("rules", "").split(",") if flag}
    situation = read_position(fields["position"], variant, koks="koks" in flags).situation
    terms = situation.terms._replace(draws="draws" in flags, giveaway="giveaway" in flags)
    return situation._replace(terms=terms, started="started" in flags)


def _in_play(situation: Situation) -> Situation:
    before = situation.checked().flipped()
    if before.ending(before.position) or is_deadlocked(situation.position):
        raise FormatError(_("the game in this position is already over"))
    return situation
