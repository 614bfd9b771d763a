"""The position in the editor, and what each change to its setting does. Whatever it holds has an ID."""

from contextlib import suppress
from typing import Any, NamedTuple

from game.coach import Decision, Kind
from game.formats.ids import read_position
from game.formats.links.position import position_address, read_position_link
from game.formats.xgid import Diagram, diagram_of, implied_terms, read_board, rules_that_apply, write_board, write_xgid
from game.rules import VARIANTS, Cube, GameError, Owner, Position, Roll, Situation, Terms, side
from game.rules.situation import HIGHEST_SCORE
from game.table import Phase
from game.ui.analysis.access import position_in_view
from game.ui.board.scene import start_scene
from game.ui.session.session import Session

BOTTOM = 0  # Its seat.
RULES = {"length", "koks", "jacoby", "beavers"}  # The terms that have a field of their own.
# An ID names no game, so the player picks one of these beside it.
GAMES = {key: Terms(variant=variant) for key, variant in VARIANTS.items()} | {
    "draws": Terms(draws=True),
    "giveaway": Terms(giveaway=True),
}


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
        return not {*terms.changed} <= {"cube", *RULES} or terms.koks != _usual_koks(terms)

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
        rules = {name: fields.pop(name) for name in fields.keys() & RULES}
        bottom = self.bottom._replace(terms=self.bottom.terms._replace(**rules))._replace(**fields)
        terms = bottom.terms
        if "koks" not in rules and self.bottom.terms.koks == _usual_koks(self.bottom.terms):
            terms = terms._replace(koks=_usual_koks(terms))
        terms = rules_that_apply(terms)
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
        crawford = self.bottom.crawford and value < 2
        return self.changed(terms=terms._replace(cube=bool(value)), cube=cube, crawford=crawford)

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


def setup_in_view(session: Session | None, terms: Terms) -> Setup:
    situation = position_in_view(session, terms)
    if not (session and session.situation()):
        return Setup(situation)
    state, seats = session.frame.state, session.driver.seats
    return Setup.of(diagram_of(situation, len(seats) == 1 and state.turn not in seats, state.phase == Phase.DOUBLED))


def would_unrate(session: Session | None, setup: Setup) -> bool:
    """Whether this is the board of a rated match, from either side."""
    if not (session and session.is_running and session.driver.level) or session.driver.assisted:
        return False
    in_play = {state.position for state in (session.match.state, session.frame.state)}
    return bool(in_play & {setup.bottom.position, setup.bottom.position.flipped()})
