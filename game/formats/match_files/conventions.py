"""What other programs know: which games their files can hold, what they call them, and where those start."""

from itertools import pairwise

from game.formats.errors import FormatError
from game.formats.record import Record, clean_name
from game.i18n import _
from game.rules import STANDARD, VARIANTS, Position, Terms, Variant
from game.rules.endings import first_to_bear_off
from game.table import CubeSet, GameEnded, History, Match, Misplayed, Phase, Resigned, State, Took


def can_export(terms: Terms) -> bool:
    """Other programs know only games that are played by the standard rules, from whatever start."""
    variant = terms.variant
    is_special = terms.draws or terms.giveaway or terms.tavli or terms.opens_afresh or terms.winner_starts
    return not (variant.ban or variant.ending is not first_to_bear_off or is_special)


def suffixes_for(match: Match) -> tuple[str, ...]:
    """The formats that can hold a match, the best first.

    GNU Backgammon gives every .mat a cube, and at match point it misreads a game that is set up or starts the file.
    """
    if not can_export(match.terms):
        return (".json",)
    starts = [start for start in map(start_of, match.games()) if start.score.count(match.terms.length - 1) == 1]
    lacks_cube = not match.terms.cube and match.terms.length != 1
    if lacks_cube or any(needs_setting_up(start) or (start.game == 1 and not start.crawford) for start in starts):
        return ".sgf", ".mat", ".json"
    return ".mat", ".sgf", ".json"


def require_exportable(record: Record, suffix: str) -> None:
    if not can_export(record.match.terms):
        cause = _("a {suffix} file cannot hold a match with these rules; save it as a Sheshbesh match")
        raise FormatError(cause.format(suffix=suffix))
    if not record.match.state.game:
        raise FormatError(_("the match has no game yet"))
    for (_earlier, before), (state, event) in pairwise(record.match.history()):
        has_no_roll = isinstance(event, Misplayed) and not state.roll
        moved_by_hand = has_no_roll and state.apply(event).position != state.position
        if moved_by_hand or (isinstance(event, CubeSet) and not isinstance(before, Took)):
            cause = _("a {suffix} file cannot hold a game whose board or cube was changed by hand")
            raise FormatError(cause.format(suffix=suffix))


def variant_named(name: str) -> Variant | None:
    """The variant that a file's tag means: `NackGammon`, `Hypergammon3`, `HyperGammon (3)`."""
    named = {_letters(each): variant for variant in VARIANTS.values() for each in (variant.id, *names_of(variant))}
    return named.get(_letters(name) or "?")


def names_of(variant: Variant) -> tuple[str, str]:
    return variant.file_names or (variant.name, variant.name)


def known_start(variant: Variant) -> Position:
    """Where other programs start a game of this variant. Any other start has to be set up in the file."""
    known = variant if variant.file_names else STANDARD
    return known.layout(1, lambda choices: 0)


def start_of(game: History) -> State:
    before, started = game[0]
    return before.apply(started)


def needs_setting_up(start: State) -> bool:
    return start.position != known_start(start.terms.variant) or start.cube_value > 1 or start.cube_owner is not None


def unplayed_roll(game: History) -> State | None:
    """The state in which a game stopped, if a roll was then still to be played."""
    stops = (state for state, event in game if isinstance(event, Resigned | GameEnded))
    state = next(stops, game[-1][0].apply(game[-1][1]))
    return state if state.phase == Phase.MOVE else None


def exported_names(record: Record) -> tuple[str, str]:
    """GNU Backgammon keeps 31 bytes of a name, and would cut a letter in half."""
    first, second = (clean_name(name).encode()[:31].decode(errors="ignore").strip() for name in record.players)
    return first or "Player 1", second or "Player 2"


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
