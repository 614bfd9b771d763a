"""The dice of a match in a picture, and the check of its seeds."""

from markupsafe import Markup

from game.coach.dice import MEAN_PIPS, Count, Tally
from game.coach.review import Subject
from game.formats.errors import FormatError
from game.formats.record import Record, SeedCommitment
from game.formats.saved.fairness import check_seeds
from game.i18n import _, ngettext
from game.rules.roll import FACES
from game.ui.analysis.figures import NOTHING, chip, percent
from game.ui.board.drawing import PIPS
from game.ui.shell.markup import joined, row, share, table, tag
from game.ui.study import charts

RARE = 0.05


def rolls(subject: Subject) -> Markup:
    tallies = {seat: Tally.of(subject.record.match, seat) for seat in subject.seats}
    counts = [count for tally in tallies.values() for count in tally.faces]
    top = max(1, *(max(count.seen, count.usual[1]) for count in counts))
    pictures = (_picture(seat, subject.names[seat], tally, top) for seat, tally in tallies.items())
    sides = tallies.values()
    doubles = (percent(tally.doubles / len(tally.rolls)) if tally.rolls else NOTHING for tally in sides)
    pips = (f"{tally.mean_pips:.2f}" if tally.rolls else NOTHING for tally in sides)
    rows = [
        row(_("Rolls"), *(len(tally.rolls) for tally in sides), ""),
        row(_("Doubles"), *doubles, percent(1 / 6)),
        row(_("Pips a roll"), *pips, f"{MEAN_PIPS:.2f}"),
    ]
    headings = ["", *(subject.names[seat] for seat in tallies), _("Expected")]
    return joined([tag("div.histograms", *pictures), table("figures", headings, rows)])


def seeds(record: Record) -> Markup:
    if not record.seals:
        return tag("p", _("This match has no seed to check: its dice were thrown by hand, or by another program."))
    return joined([_check(record), *(_seal(*each) for each in enumerate(record.seals, 1))])


def friend_check(checked: int | None) -> Markup:
    """With how many rolls this device has `checked`, if the table is still open."""
    how = tag("p", _("Each roll was made from secrets of both players and the relay, and was checked as it arrived."))
    if checked is None:
        return how
    passed = ngettext("Checked: {n} roll is fair.", "Checked: all {n} rolls are fair.", checked)
    return joined([tag("p.passed", passed.format(n=checked)), how])


def _check(record: Record) -> Markup:
    try:
        checked = check_seeds(record)
    except FormatError as error:
        return tag("p.error", _("These dice do not follow from their seeds: {cause}.").format(cause=error))
    passed = ngettext(
        "Checked: {n} roll is just what the committed seed gives.",
        "Checked: all {n} rolls are just what the committed seeds give.",
        checked.rolls,
    )
    sealed = _("The dice of this game are already fixed. Its seed is shown, and checked, when it ends.")
    finished = tag("p.passed", passed.format(n=checked.rolls)) if checked.games else ""
    return joined([finished, tag("p", sealed) if checked.sealed else ""])


def _seal(game: int, seal: SeedCommitment) -> Markup:
    seed = tag("code", seal.seed) if seal.seed else _("Secret until the game ends")
    facts = tag("dt", _("Commitment")), tag("dd", tag("code", seal.commitment)), tag("dt", _("Seed")), tag("dd", seed)
    title = tag("summary", _("Game {number}").format(number=game))
    return tag("details.seal", title, tag("dl", *facts), open=seal.seed is None)


def _picture(seat: int, name: str, tally: Tally, top: float) -> Markup:
    faces = tally.faces
    low, high = faces[0].usual
    band = tag("rect.band", y=share(1 - high / top), width="100%", height=share((high - low) / top))
    spoken = _("How often each face came up, from 1 to 6: {counts}. Chance predicts {expected} of each.").format(
        counts=", ".join(str(count.seen) for count in faces), expected=f"{faces[0].expected:.1f}"
    )
    bars = [_bar(face, count, top) for face, count in zip(FACES, faces, strict=True)]
    expected = charts.level("expected", faces[0].expected / top)
    labels = (tag("span", _die(face), count.seen) for face, count in zip(FACES, faces, strict=True))
    return tag(
        "figure.histogram",
        tag("figcaption", chip(seat), name),
        tag("svg.chart", band, *bars, expected, role="img", aria_label=spoken),
        tag("div.faces", *labels, aria_hidden="true"),
        tag("p.note", _opinion(tally)),
    )


def _bar(face: int, count: Count, top: float) -> Markup:
    height = count.seen / top
    return tag("rect.bar", x=share((face - 0.8) / 6), y=share(1 - height), width="10%", height=share(height), rx=3)


def _die(face: int) -> Markup:
    pips = (tag("circle", cx=25 + cell % 3 * 25, cy=25 + cell // 3 * 25, r=9.5) for cell in PIPS[face])
    return tag("svg", tag("rect", x=2, y=2, width=96, height=96, rx=19), *pips, viewBox="0 0 100 100")


def _opinion(tally: Tally) -> str:
    chance = tally.ordinariness
    if chance is None:
        return _("Too few rolls to judge.")
    if chance >= RARE:
        return _("Ordinary: fair dice are this uneven, or more, {share} of the time.").format(share=percent(chance, 0))
    return _("Unusual: fair dice are this uneven, or more, {share} of the time.").format(share=percent(chance))
