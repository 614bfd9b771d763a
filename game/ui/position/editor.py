"""The position editor: what a tap, a drag or a changed field does to a position. Whatever it holds has an ID."""

from contextlib import suppress
from enum import StrEnum
from typing import Any, NamedTuple

from game.coach import Decision, Kind
from game.formats.ids import read_position
from game.formats.links.position import position_address, read_position_link
from game.formats.xgid import Diagram, implied_terms, read_board, write_board, write_xgid
from game.i18n import _
from game.rules import (
    BAR,
    MONEY,
    OFF,
    POINTS,
    VARIANTS,
    Cube,
    GameError,
    Owner,
    Play,
    Position,
    Roll,
    Situation,
    Terms,
    Variant,
    side,
)
from game.rules.situation import HIGHEST_SCORE
from game.rules.steps import moved
from game.table import seen_by
from game.ui.analysis.diagrams import diagram
from game.ui.board.scene import SIDES, Scene, start_scene

BOTTOM = 0  # Its seat.
# An ID names no game, so the player picks one of these beside it.
GAMES = {key: Terms(variant=variant) for key, variant in VARIANTS.items()} | {
    "draws": Terms(draws=True),
    "giveaway": Terms(giveaway=True),
}


class Tool(StrEnum):
    """What a tap does. A drag moves a checker with any of them."""

    MOVE = "move"
    ADD_BOTTOM = "add-bottom"
    ADD_TOP = "add-top"
    REMOVE = "remove"


class Setup(NamedTuple):
    """A position as it lies on the screen, so that changing the turn changes nothing else."""

    bottom: Situation  # From the bottom side, whoever is on roll. Its roll is theirs.
    turn: int = BOTTOM
    doubled: bool = False  # By the side on roll.

    @classmethod
    def of(cls, given: Diagram) -> "Setup":
        situation, on_top = given
        bottom = situation.flipped()._replace(roll=situation.roll) if on_top else situation
        return cls(bottom, int(on_top), given.doubled)

    @property
    def situation(self) -> Situation:
        """From the side on roll."""
        return self.bottom.flipped()._replace(roll=self.bottom.roll) if self.turn else self.bottom

    @property
    def question(self) -> Decision:
        if self.doubled:
            return Decision(Kind.TAKE, self.situation, seat=1 - self.turn)
        return Decision(Kind.PLAY if self.bottom.roll else Kind.DOUBLE, self.situation, seat=self.turn)

    @property
    def address(self) -> str:
        return position_address(self.situation, self.doubled, mover_on_top=bool(self.turn))

    @property
    def xgid(self) -> str:
        return write_xgid(self.situation, mover_on_top=bool(self.turn), doubled=self.doubled)

    @property
    def has_rules_beyond_its_id(self) -> bool:
        terms = self.bottom.terms
        return bool({*terms.changed} - {"length", "cube", "koks", "jacoby", "beavers"}) or terms.koks != _usual_koks(
            terms
        )

    @property
    def could_have_a_cube(self) -> bool:
        with_cube = self.bottom.terms._replace(cube=True)
        return not self.bottom.terms.cube and with_cube.has_cube and not with_cube.conflict()

    @property
    def game(self) -> str:
        terms = self.bottom.terms
        return "draws" if terms.draws else "giveaway" if terms.giveaway else terms.variant.id

    @property
    def may_be_crawford(self) -> bool:
        terms, scores = self.bottom.terms, (self.bottom.my_score, self.bottom.their_score)
        return terms.has_cube and terms.length - 1 in scores

    def changed(self, **fields: Any) -> "Setup":
        """With other fields of the situation or its terms, and all else made to fit them."""
        rules = {name: fields.pop(name) for name in fields.keys() & {"length", "koks", "jacoby", "beavers"}}
        bottom = self.bottom._replace(terms=self.bottom.terms._replace(**rules))._replace(**fields)
        terms = bottom.terms
        if "koks" not in rules and self.bottom.terms.koks == _usual_koks(self.bottom.terms):
            terms = terms._replace(koks=_usual_koks(terms))
        is_money = terms.length == MONEY and terms.cube
        terms = terms._replace(jacoby=terms.jacoby and is_money, beavers=terms.beavers and is_money)
        most = terms.length - 1 if terms.length else HIGHEST_SCORE
        mine, theirs = (min(max(score, 0), most) for score in (bottom.my_score, bottom.their_score))
        fitted = self._replace(bottom=bottom._replace(terms=terms, my_score=mine, their_score=theirs))
        crawford = bottom.crawford and fitted.may_be_crawford
        cube = bottom.cube if terms.cube and not crawford else Cube()
        fitted = fitted._replace(bottom=fitted.bottom._replace(crawford=crawford, cube=cube))
        return fitted._replace(doubled=self.doubled and fitted.situation.may_double)

    def with_dice(self, roll: Roll | None, *, doubled: bool = False) -> "Setup":
        return self._replace(doubled=doubled).changed(roll=roll)

    def taken(self) -> "Setup":
        """After a pending double, if there is one, has been taken."""
        cube = self.situation.cube.taken()
        return self.changed(cube=cube.flipped() if self.turn else cube) if self.doubled else self

    def with_turn(self, turn: int) -> "Setup":
        return self._replace(turn=turn).changed()

    def with_cube(self, value: int) -> "Setup":
        """0 is no cube. A turned cube needs an owner, and at first that is the side on roll."""
        terms, owner = self.bottom.terms, self.bottom.cube.owner
        if owner == Owner.NOBODY:
            owner = Owner.OTHER if self.turn else Owner.MOVER
        cube = Cube(value, owner) if value > 1 else Cube()
        return self.changed(
            terms=terms._replace(cube=bool(value)), cube=cube, crawford=self.bottom.crawford and value < 2
        )

    def with_game(self, game: str) -> "Setup":
        """The checkers stay where they lie, unless they are at the start or do not fit the new game."""
        old, chosen = self.bottom.terms, GAMES[game]
        terms = chosen._replace(length=old.length)
        for option in ("cube", "koks", "jacoby", "beavers"):
            kept = terms._replace(**{option: getattr(old, option)})
            terms = terms if kept.conflict() else kept
        if self.bottom.position != start_scene(old.variant).position:
            with suppress(GameError):
                position = read_board(write_board(self.bottom.position, old.variant), terms.variant)
                setup = self.changed(terms=terms, position=position)
                setup.bottom.checked()
                return setup
        return self.changed(terms=terms, position=start_scene(terms.variant).position)

    def at_the_start(self) -> "Setup":
        return self.changed(position=start_scene(self.bottom.terms.variant).position)

    def cleared(self) -> "Setup":
        empty = side({}, self.bottom.terms.variant.checkers)
        return self.changed(position=Position(empty, empty))

    def pasted(self, text: str) -> "Setup":
        """A link brings its own game. An ID is taken to be of the game that is chosen. Raises GameError."""
        if link := read_position_link(text):
            return Setup.of(link)
        chosen = GAMES[self.game]
        setup = Setup.of(read_position(text, chosen.variant if "variant" in chosen.changed else None))
        if setup.xgid == self.xgid:
            return self  # With the rules that no ID holds.
        if chosen.draws or chosen.giveaway:
            return setup.changed(terms=chosen._replace(length=setup.bottom.terms.length))
        return setup


def _usual_koks(terms: Terms) -> bool:
    """What an ID is taken to mean. Unless the player has chosen otherwise, the editor keeps to it."""
    return not (terms.tavli or terms.giveaway) and implied_terms(terms.length, terms.variant, cube=terms.cube).koks


class Editor:
    """Places are the bottom side's. A method that cannot do as asked raises GameError, and changes nothing."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.tool = Tool.MOVE
        self.held: tuple[int, int] | None = None  # The seat and the place of the checker that is picked up.
        self._earlier: list[Setup] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def scene(self, play: Play | None = None) -> Scene:
        shown = diagram(self.setup.question, BOTTOM, None if self.held else play)
        seat, place = self.held or (BOTTOM, None)
        places = frozenset(each for each in (OFF, *POINTS, BAR) if self._seat_at(each) is not None)
        return shown._replace(selected=place, selected_side=SIDES[seat], movable=places)

    def change(self, setup: Setup) -> None:
        self.held = None
        if setup != self.setup:
            self._earlier.append(self.setup)
            self.setup = setup

    def undo(self) -> None:
        self.held = None
        self.setup = self._earlier.pop() if self._earlier else self.setup

    def tap(self, place: int | None) -> None:
        if self.held:
            self.drop(self.held[1] if place is None else place)
        elif place is None:
            return
        elif self.tool == Tool.MOVE:
            self.lift(place)
        elif self.tool == Tool.REMOVE:
            if (seat := self._seat_at(place)) is not None:
                self._move(seat, place, OFF)
        elif place != OFF:
            self._move(self._adding, OFF, place)

    def lift(self, place: int) -> None:
        seat = self._seat_at(place)
        self.held = None if seat is None else (seat, place)

    def drop(self, place: int | None) -> None:
        """Anywhere but on a point or the bar, the checker leaves the board."""
        held, self.held = self.held, None
        if held:
            self._move(*held, OFF if place is None else place)

    @property
    def _adding(self) -> int:
        return int(self.tool == Tool.ADD_TOP)

    @property
    def _variant(self) -> Variant:
        return self.setup.bottom.terms.variant

    def _own(self, seat: int, place: int) -> int:
        """A place in this side's own numbering."""
        return self._variant.opposite(place) if seat and place in POINTS else place

    def _seat_at(self, place: int) -> int | None:
        """Whose checker is on top. The bar may have both sides', and the tray that can be tapped is the bottom's."""
        for seat in (BOTTOM,) if place == OFF else (self._adding, 1 - self._adding):
            view, point = seen_by(seat, self.setup.bottom.position), self._own(seat, place)
            if view.mine[point] and point not in view.my_pinned:
                return seat
        return None

    def _move(self, seat: int, start: int, end: int) -> None:
        """As in play, a lone checker that it lands on is hit or pinned."""
        variant, view = self._variant, seen_by(seat, self.setup.bottom.position)
        start, end = self._own(seat, start), self._own(seat, end)
        if start == end:
            return
        if not view.mine[start]:
            raise GameError(_("All of this side's checkers are on the board. Move one, or remove one first."))
        if end == BAR and not variant.has_bar:
            raise GameError(_("This game has no bar."))
        view = view._replace(mine=moved(view.mine, start, end))
        if start in POINTS and not view.mine[start]:
            view = view._replace(their_pinned=view.their_pinned - {variant.opposite(start)})
        theirs = variant.opposite(end)
        if end in POINTS and view.theirs[theirs] and theirs not in view.their_pinned:
            if view.theirs[theirs] >= variant.holding or end in view.my_pinned:
                raise GameError(_("The other side holds this point."))
            view = variant.land(view, theirs)
        self.change(self.setup.changed(position=seen_by(seat, view)))
