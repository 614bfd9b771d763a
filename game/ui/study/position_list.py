"""Two lists that look alike: the positions that the player has kept, and their mistakes from all matches."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from markupsafe import Markup

from game.coach import Decision, Kind
from game.coach.puzzles import Puzzle
from game.coach.verdicts import THRESHOLDS, Mark
from game.formats.links.position import position_address
from game.formats.xgid import write_xgid
from game.history.entry import LibraryEntry
from game.history.kept_position import KeptPosition
from game.history.library import Library
from game.history.packing import Mistake
from game.i18n import _
from game.ui.analysis.diagrams import diagram
from game.ui.analysis.figures import describe, mark_sign, roll_text, signed
from game.ui.analysis.verdict_panel import action_name
from game.ui.board.drawing import picture
from game.ui.shell.markup import joined, tag
from game.ui.study.match_list import entry_title, plain, review_address, search_words
from game.ui.study.puzzle_menu import KINDS, kind_name


class Listed(NamedTuple):
    puzzle: Puzzle
    title: object
    note: str
    address: str


def kept_positions(library: Library, text: str, chosen_tag: str) -> list[KeptPosition]:
    """The latest first. Every word must stand in its row: the note, the tags or the setting."""
    found = sorted(library.positions.values(), key=lambda each: -each.changed)
    if chosen_tag:
        found = [each for each in found if chosen_tag in map(str.casefold, each.tags)]
    for word in plain(text).split():
        found = [it for it in found if word in plain(" ".join([it.note, *it.tags, describe(it.puzzle.situation)]))]
    return found


def listed(kept: KeptPosition) -> Listed:
    kind, situation = puzzle = kept.puzzle
    tags = joined(tag("span.tag", each) for each in kept.tags)
    title = joined([tags, tag("span.written", kept.note)])
    is_doubled = kind == Kind.TAKE
    return Listed(puzzle, title, describe(situation, flipped=is_doubled), position_address(situation, is_doubled))


def as_text(positions: Iterable[KeptPosition]) -> str:
    """For another program, which can paste each XGID."""

    def lines(kept: KeptPosition) -> str:
        kind, situation = kept.puzzle
        xgid = write_xgid(situation, doubled=kind == Kind.TAKE)
        return "\n".join(filter(None, (xgid, describe(situation), ", ".join(kept.tags), kept.note)))

    return "\n\n".join(map(lines, positions)) + "\n"


async def mistakes(
    library: Library, text: str, kind: str, least: str, count: int, date: Callable[[int], str]
) -> list[Listed]:
    """The first so many: the latest match first, and its worst first. Only the matches that are needed are read."""
    found: list[Listed] = []
    words, least_loss = plain(text).split(), THRESHOLDS[Mark(least)]
    for entry, side in reversed(library.own_sides()):
        may_have_any = (not kind or side.has_erred(kind)) and (least != Mark.BLUNDER or side.blunders)
        if may_have_any and side.pr and all(word in search_words(entry) for word in words):
            for each in await library.mistakes(entry):
                if (not kind or kind in each.kinds) and _known_loss(each, side.blunders) >= least_loss:
                    found.append(_mistake(each, entry, library.own_seat(entry), date(entry.ended)))
        if len(found) >= count:
            break
    return found[:count]


def _known_loss(mistake: Mistake, blunders: list[str]) -> float:
    return mistake.loss or THRESHOLDS[Mark.BLUNDER if mistake.puzzle.id in blunders else Mark.DOUBTFUL]


def _mistake(mistake: Mistake, entry: LibraryEntry, seat: int | None, date: str) -> Listed:
    (kind, situation), loss = mistake.puzzle, mistake.loss
    title: list[object] = [f"{roll_text(situation.roll)} {mistake.made}"] if situation.roll else []
    if loss:
        mark = next((mark for mark, least in THRESHOLDS.items() if loss >= least), Mark.DOUBTFUL)
        title = [*(title or [action_name(kind, yes=bool(mistake.made))]), " ", mark_sign(mark), f" {signed(-loss)}"]
    kinds = ", ".join(kind_name(each) for each in mistake.kinds if each in KINDS)
    heading = joined([tag("b", *title), tag("span.written", kinds)])
    address = review_address(entry.id, mistake.place)
    return Listed(mistake.puzzle, heading, f"{date} · {entry_title(entry, seat)}", address)


def tag_options(library: Library) -> dict[str, str]:
    tags = {each.casefold(): each for kept in library.positions.values() for each in kept.tags}
    return {"": _("Any tag")} | dict(sorted(tags.items()))


def kind_options() -> dict[str, str]:
    return {"": _("Any kind")} | {kind: kind_name(kind) for kind in KINDS}


def rows(library: Library, found: Iterable[Listed]) -> Markup:
    return joined(_row(place, it, is_kept=bool(library.kept_position(it.puzzle))) for place, it in enumerate(found))


def _row(place: int, each: Listed, *, is_kept: bool) -> Markup:
    board = tag("span.thumb", picture(diagram(Decision(*each.puzzle), 0)._replace(numbers=None)), aria_hidden="true")
    link = tag("a", board, tag("span.title", each.title), tag("span.note", each.note), href="#" + each.address)
    label = keep_label(is_kept=is_kept)
    icon = tag("svg.icon", tag("use", href="#icon-star"), aria_hidden="true")
    return tag("li", link, tag("button.icon-button.star", icon, value=place, aria_label=label, data_kept=is_kept))


def keep_label(*, is_kept: bool) -> str:
    return _("Edit the note") if is_kept else _("Keep this position")
