"""The library's matches as the player reads them, and the search among them."""

import time
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from game.coach import Decision
from game.coach.review import Subject
from game.history.entry import LibraryEntry
from game.history.library import Library
from game.i18n import _, ngettext, pgettext
from game.rules import Terms
from game.table import other
from game.ui.analysis.figures import pr_text, signed
from game.ui.shell.characters import CHARACTERS
from game.ui.shell.markup import joined, tag
from game.ui.shell.names import describe, final_score, level_name

NAMES_LISTED = 6


class Search(NamedTuple):
    """An empty field lets every match through."""

    text: str = ""
    source: str = ""
    result: str = ""
    game: str = ""
    order: str = ""

    def among(self, library: Library) -> list[LibraryEntry]:
        """The newest first, unless another order is asked for."""
        found = library.oldest_first() if self.order == "oldest" else library.oldest_first()[::-1]
        for word in plain(self.text).split():
            found = [entry for entry in found if word in search_words(entry)]
        if self.source:
            found = [entry for entry in found if _source(entry) == self.source]
        if self.result:
            found = [entry for entry in found if entry.result(library.own_seat(entry)) == self.result]
        if self.game:
            found = [entry for entry in found if entry.terms.game == self.game]
        if self.order in ("best", "worst"):
            prs = {entry.id: entry.sides[seat].pr for entry in found if (seat := library.own_seat(entry)) is not None}
            sign = 1 if self.order == "best" else -1
            found.sort(key=lambda entry: (prs.get(entry.id) is None, sign * (prs.get(entry.id) or 0)))
        return found


def names_of(entry: LibraryEntry) -> tuple[str, str]:
    opponent = CHARACTERS[entry.level].name if entry.level else _("Friend")
    first, second = (entry.names[seat] or (_("You") if seat == entry.seat else opponent) for seat in (0, 1))
    return first, second


def subject_title(subject: Subject) -> str:
    record, state = subject.record, subject.record.match.state
    score = _score_line(subject.names, state.score, subject.own_seat, state.cut_short)
    return " · ".join(filter(None, (score, describe(record.match.terms), record.title)))


def entry_title(entry: LibraryEntry, seat: int | None) -> str:
    return _score_line(names_of(entry), entry.score, seat, entry.outline.cut_short)


def review_address(entry_id: str, index: int | None = None) -> str:
    return f"study/review/{entry_id}" + ("" if index is None else f"/{index + 1}")


def event_address(entry_id: str, decision: Decision) -> str:
    """For a decision whose place among all those of its match is not known."""
    return f"{review_address(entry_id)}/event-{decision.event}"


def rows(library: Library, entries: Iterable[LibraryEntry], date: Callable[[int], str]) -> Markup:
    """`date` writes a time as the player's region does."""
    changes = {key: after.value - before.value for key, (before, after) in library.ratings().items()}
    return joined(_row(entry, library.own_seat(entry), date(entry.ended), changes.get(entry.id)) for entry in entries)


def name_rows(library: Library, text: str) -> Markup:
    """The commonest names, or those that the search finds; and always the player's own."""
    counts = library.names()
    found = [name for name, _count in counts.most_common() if plain(text).strip() in plain(name)]
    listed = dict.fromkeys([*found[:NAMES_LISTED], *filter(library.is_own_name, counts)])
    return joined(_name_row(name, counts[name], library.is_own_name(name)) for name in listed)


def match_count(count: int) -> str:
    return ngettext("{n} match", "{n} matches", count).format(n=count)


def _score_line(names: tuple[str, str], score: tuple[int, int], own_seat: int | None, cut_short: str) -> str:
    """With the player first."""
    first = own_seat or 0
    if cut_short:
        ending = final_score((score[first], score[other(first)]), cut_short)
        return f"{names[first]} \N{EN DASH} {names[other(first)]} ({ending})"
    return f"{names[first]} {score[first]} : {score[other(first)]} {names[other(first)]}"


def _row(entry: LibraryEntry, seat: int | None, date: str, rating_change: float | None) -> Markup:
    result, title = entry.result(seat), entry_title(entry, seat)
    level = pgettext("a session's result", "Level")
    outcomes = {"won": _("Won"), "lost": _("Lost"), "level": level, "unfinished": _("Unfinished")}
    facts = [date, *filter(None, [entry.title]), describe(entry.terms), *_level(entry)]
    if rating_change is not None:
        facts.append(_("Rating {change}").format(change=signed(rating_change, 1)))
    elif entry.level and not entry.rated:
        facts.append(_("Not rated"))
    if not entry.has_moves:
        facts.append(_("Its moves were not kept"))
    prs = [entry.sides[each].pr for each in ((0, 1) if seat is None else (seat,))]
    link = tag(
        "a",
        tag("span.title", joined([tag(f"b.{result}", outcomes[result]), " · "]) if result else "", title),
        tag("span.note", " · ".join(facts)),
        tag("span.pr", _("PR {pr}").format(pr=" : ".join(map(pr_text, prs)))) if prs[0] is not None else "",
        href="#" + review_address(entry.id) if entry.has_moves else None,
    )
    label = _("Delete {match}").format(match=title)
    icon = tag("svg.icon", tag("use", href="#icon-delete"), aria_hidden="true")
    return tag("li", link, tag("button.icon-button", icon, value=entry.id, aria_label=label, title=_("Delete")))


def _name_row(name: str, count: int, is_own: bool) -> Markup:
    box = tag("input", type="checkbox", value=name, checked=is_own)
    label = tag("label", box, tag("span.title", name), tag("span.note", match_count(count)))
    spoken = _("Rename {name}").format(name=name)
    return tag("li", label, tag("button.quiet", _("Rename"), value=name, aria_label=spoken))


def _level(entry: LibraryEntry) -> list[str]:
    return [level_name(entry.level)] if entry.level else []


def _source(entry: LibraryEntry) -> str:
    return "imported" if entry.imported else "computer" if entry.level else "people"


def day_of(entry: LibraryEntry) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(entry.ended))


def search_words(entry: LibraryEntry) -> str:
    return " ".join(
        [*map(plain, (*names_of(entry), *_level(entry), entry.title)), _terms_words(entry.terms), day_of(entry)]
    )


@cache
def _terms_words(terms: Terms) -> str:
    return plain(describe(terms))


@cache
def plain(text: str) -> str:
    """Without case or accents, so that "cagla" finds Çağla."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
