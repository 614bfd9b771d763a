"""What is shown while a match is written down."""

from markupsafe import Markup

from game import coach
from game.formats.match_files.written_plays import plays_meant, read_legs
from game.i18n import _, ngettext
from game.table import Phase
from game.ui.analysis.diagrams import diagram
from game.ui.analysis.figures import chip, roll_text
from game.ui.board.scene import SIDES, Dot, Scene
from game.ui.shell.markup import joined, tag
from game.ui.transcribe.sheet import Entry, Kind, Sheet, is_between_games, laying_out
from game.ui.transcribe.writer import Writer


def scene(writer: Writer, highlighted: Entry | None) -> Scene:
    """The first player is always at the bottom."""
    state, draft, play = writer.state, writer.draft, None
    if draft and highlighted and not draft.steps and draft.selected is None:
        play = next(iter(plays_meant(draft.turn, read_legs(highlighted.play))), None)
    situation = state.situation._replace(position=draft.turn.position) if draft else state.situation
    kind = coach.Kind.TAKE if state.phase == Phase.DOUBLED else coach.Kind.PLAY
    shown = diagram(coach.Decision(kind, situation, seat=state.actor or 0), 0, play)
    if not draft:
        return shown
    side = SIDES[state.turn]
    return shown._replace(
        selected=None if draft.selected is None else shown.on_board(side, draft.selected),
        selected_side=side,
        movable=frozenset(shown.on_board(side, place) for place in draft.movable),
        dots=tuple(Dot(shown.on_board(side, end), len(route) > 1) for end, route in draft.destinations.items()),
    )


def prompt(writer: Writer) -> Markup:
    state, sheet = writer.state, writer.sheet
    seat = state.winner if state.phase == Phase.MATCH_OVER else state.actor
    text = {
        Phase.OPENING: _("The opening roll: first the die of {name}, then the other."),
        Phase.ROLL: _("{name} rolls."),
        Phase.MOVE: _("{name} plays: pick, type or move it."),
        Phase.DOUBLED: _("{name} is doubled."),
        Phase.MATCH_OVER: _("{name} has won the match."),
    }[state.phase]
    return joined([chip(seat or 0), text.format(name=sheet.name(seat or 0))])


def choice_list(writer: Writer, choices: list[Entry], highlighted: Entry | None) -> Markup:
    def words(entry: Entry) -> str:
        if entry.kind == Kind.RESIGN:
            return f"{writer.sheet.name(entry.seat)}: {_action(writer.sheet, entry, writer.state.cube_value)}"
        return _action(writer.sheet, entry, 1)

    if not (choices or writer.to_rank) and writer.line.strip() not in ("", *"123456"):
        return tag("p.note", _("“{line}” is not possible here.").format(line=writer.line.strip()))
    return joined(
        tag("button", words(entry), value=rank, aria_current="true" if entry == highlighted else None)
        for rank, entry in enumerate(choices)
    )


def game_starts(sheet: Sheet) -> list[int]:
    """The index of each game's first entry, written or yet to be."""
    starts = {0, *(index for index, entry in enumerate(sheet.entries) if entry.opens_game)}
    is_next_due = sheet.fitting == len(sheet.entries) and is_between_games(sheet.states[sheet.fitting])
    return sorted(starts | {sheet.fitting} if is_next_due else starts)


def game_options(sheet: Sheet) -> Markup:
    """Each game, with the score at its start if that is known."""

    def option(game: int, start: int) -> Markup:
        state = sheet.states[start] if start <= sheet.fitting else None
        score = " · {} : {}".format(*state.score) if state else ""
        score += f" · {_('Crawford game')}" if state and state.after(laying_out(state)).situation.crawford else ""
        return tag("option", _("Game {number}").format(number=game + 1), score, value=game)

    return joined(option(*each) for each in enumerate(game_starts(sheet)))


def game_rows(writer: Writer, game: int) -> Markup:
    """A button for each entry, in its player's column."""
    sheet = writer.sheet
    start, end = [*game_starts(sheet), len(sheet.entries)][game : game + 2]

    def button(index: int, entry: Entry) -> Markup:
        cube = sheet.states[index].cube_value if index < sheet.fitting and not entry.opens_game else 1
        return tag(
            f"button.column-{entry.seat}.{'misfit' if index == sheet.fitting else ''}",
            tag("b", roll_text(entry.roll)) if entry.roll else "",
            f" {_action(sheet, entry, cube)}",
            value=index,
            disabled=index > sheet.fitting,
            aria_current="true" if index == writer.cursor else None,
        )

    heads = (tag(f"span.column-{seat}", chip(seat), sheet.name(seat)) for seat in (0, 1))
    return joined([*heads, *(button(index, sheet.entries[index]) for index in range(start, end))])


def _action(sheet: Sheet, entry: Entry, cube: int) -> str:
    if entry.roll and entry.opens_game and not entry.play:
        return _("{name} starts.").format(name=sheet.name(entry.seat))
    if entry.kind == Kind.RESIGN:
        points = entry.stakes * cube
        return ngettext("Resigns {count} point", "Resigns {count} points", points).format(count=points)
    if entry.kind == Kind.ILLEGAL_PLAY:
        return _("{play}, an illegal play").format(play=entry.play)
    words = {Kind.DOUBLE: _("Double"), Kind.TAKE: _("Take"), Kind.PASS: _("Pass")}
    return words.get(entry.kind) or entry.play or _("No move")
