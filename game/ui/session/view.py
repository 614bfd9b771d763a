"""All that the page shows, as one plain value."""

from typing import NamedTuple

from game.formats.xgid import write_xgid
from game.i18n import _
from game.rules import MONEY, Terms
from game.rules.endings import all_off
from game.table import IN_PLAY, Doubled, GameStarted, Moved, OpeningThrown, Passed, Phase, Resigned, Took, other
from game.ui.board.scene import Scene
from game.ui.session.board_view import preview, scene, shown_position
from game.ui.session.move_list import listed_moves, scene_of, session_after
from game.ui.session.session import PagePhase, Session
from game.ui.session.words import Words, cafe_cry, points
from game.ui.shell.characters import CHARACTERS
from game.ui.shell.names import describe, game_name, length_name, level_name, special_rules, tavli_game_name
from game.ui.shell.settings import Settings

Card = tuple[str, str]  # A title and a line.


class Player(NamedTuple):
    name: str
    caption: str = ""
    score: int = 0
    face: str = ""  # The level, if this is the computer.


class View(NamedTuple):
    phase: PagePhase
    scene: Scene
    me: Player
    them: Player
    label: str  # Under the score.
    length: int  # What Match to shows.
    xgid: str | None = None
    status: str = ""
    prompt: str = ""  # Spoken whenever it changes, for those who cannot see what a tap did.
    note: str = ""  # The special rules, or that a choice waits for the next match.
    actions: frozenset[str] = frozenset()  # Those that the player may take now.
    can_pause: bool = True
    allows_coach: bool = True
    looking_at: int | None = None  # The event on show, if it is an earlier one.
    cheer: str = ""  # "game" or "match", if that has just been won on this device.
    is_under_way: bool = False  # Then the choices of set-up are for the next match.
    by_hand: bool = False
    offer: Card | None = None
    result: Card | None = None


def view(session: Session | None, settings: Settings) -> View:
    shown = _playing(session, settings) if session else _idle(settings)
    if session and session.looking_at is not None and not session.paused:
        shown = _looking_back(session, session.looking_at, shown)
    return shown._replace(scene=shown.scene._replace(numbers="mine")) if settings.numbers else shown


def next_terms(session: Session | None, settings: Settings) -> Terms:
    """What Match to and the set-up panel show, and change."""
    return (session and session.driver.next_terms) or settings.terms


def choices_line(session: Session | None, settings: Settings) -> str:
    """All that the set-up panel has chosen for the next match, but for its length and level."""
    terms = next_terms(session, settings)
    dice = [_("Real dice")] if settings.by_hand and (not session or session.driver.can_pause) else []
    return " · ".join(dict.fromkeys([game_name(terms), *special_rules(terms), *dice]))


def _idle(settings: Settings) -> View:
    terms, computer = settings.terms, Player(CHARACTERS[settings.level].name, level_name(settings.level))
    shown = View("idle", preview(terms), Player(_("You")), computer, length_name(terms), terms.length)
    return shown._replace(note=_tutor_note(settings), actions=frozenset({"length"}))


def _playing(session: Session, settings: Settings) -> View:
    driver, state, phase, words = session.driver, session.frame.state, session.phase, Words(session.driver)
    me, them = (Player(driver.name(s), driver.caption(s), state.score[s]) for s in (session.seat, other(session.seat)))
    status = _status(session, words)
    result = words.result(state, session.seat) if phase in ("game-over", "match-over") else None
    return View(
        phase,
        scene(session),
        me,
        them._replace(face=driver.level or ""),
        label=_label(session),
        length=(next_terms(session, settings) if driver.length_is_mine else state.terms).length,
        xgid=_xgid(session),
        status=status,
        prompt=". ".join(result) if result else _prompt(session, words, status),
        note=_note(session, settings),
        actions=_actions(session),
        can_pause=driver.can_pause,
        allows_coach=driver.allows_coach,
        cheer=_cheer(session),
        is_under_way=driver.length_is_mine and bool(session.match.events),
        by_hand=driver.by_hand,
        offer=_offer(session, words) if phase == "cube" else None,
        result=result,
    )


def _cheer(session: Session) -> str:
    state, seats = session.frame.state, session.driver.seats
    if session.phase == "match-over":
        is_level = state.terms.length == MONEY and state.score[0] == state.score[1] and not state.cut_short
        return "match" if state.winner in seats and not is_level else ""
    return "game" if session.phase == "game-over" and state.result and state.result.winner in seats else ""


def _looking_back(session: Session, index: int, now: View) -> View:
    moves = listed_moves(session)
    number, move = next((number, move) for number, move in enumerate(moves, 1) if move.event == index)
    name = (now.me if move.side == "mine" else now.them).name
    status = f"{number}/{len(moves)} · {name} {move.roll}: {move.text}".replace(" :", ":")
    then = session_after(session, index)
    shown = now._replace(scene=scene_of(then), xgid=_xgid(then))
    return shown._replace(status=status, prompt=status, looking_at=index)


def _label(session: Session) -> str:
    driver, state = session.driver, session.frame.state
    length = _("Crawford") if state.crawford and state.phase in IN_PLAY else length_name(state.terms)
    if state.terms.tavli:
        length = f"{tavli_game_name(state.terms)} · {length}"
    return _("{length}, unrated").format(length=length) if driver.level and not session.is_rated else length


def _xgid(session: Session) -> str | None:
    state = session.frame.state
    if state.phase == Phase.NEW:
        return None
    position, on_top = shown_position(session), state.turn != session.seat
    situation = state.situation._replace(position=position.flipped() if on_top else position)
    return write_xgid(situation, mover_on_top=on_top)


def _actions(session: Session) -> frozenset[str]:
    phase, driver, draft = session.phase, session.driver, session.draft
    may_give_up = driver.seats and session.is_running and session.match.events
    is_session = session.match.state.terms.length == MONEY
    allowed = {
        "roll": session.may_roll,
        "double": session.may_double,
        "undo": phase in ("roll", "move", "done") and (draft.moves if draft else session.entered),
        "done": phase == "done",
        "pause": driver.can_pause and phase != "match-over",
        "resign": may_give_up and (not is_session or session.match.state.phase in IN_PLAY),
        "end-session": may_give_up and is_session,
        "take-back": phase != "paused" and not session.checking and driver.can_take_back,
        "result-close": phase == "match-over" and driver.can_pause,
        "next-game": driver.seats and phase == "game-over",
        "new-match": phase == "match-over" and driver.can_pause,
        "hint": driver.allows_coach and (phase in ("move", "done", "cube") or session.may_double),
        "length": driver.length_is_mine,
    }
    return frozenset(action for action, is_allowed in allowed.items() if is_allowed)


def _status(session: Session, words: Words) -> str:
    state, event, driver, seat = session.frame.state, session.frame.event, session.driver, session.seat
    cry = cafe_cry(state.roll, session.settings)
    match session.phase:
        case "paused":
            return _("Paused.")
        case "wait" if session.checking:
            return ""
        case "roll" | "move" if all_off(state.position_for(other(state.turn)).mine):
            return _("One last turn: bear off everything to draw.")
        case "roll" | "move" if last_game := driver.last_game():
            return f"{last_game} {_('Your move.')}"
        case "roll" if driver.by_hand:
            return _("Press Roll to confirm.") if session.may_roll else words.dice_wanted(state, session.entered)
        case "roll" if session.may_double:
            return words.about(seat, _("Your turn: roll or double."), _("{name}: roll or double."))
        case "roll":
            return words.about(seat, _("Your turn: roll."), _("{name}: roll."))
        case "move":
            return cry + words.about(seat, _your_move(session), _("{name} to move."))
        case "done":
            return _("Press Done to confirm, or Undo.")
        case "cube":
            return f"{words.news(Doubled(state.turn), state)} {_('Take or pass?')}"
        case "wait" if session.bookmark.frames and event and (news := _headline(session, words)):
            return news
        case "wait" if session.is_behind or not driver.status():
            if state.actor is None or (state.actor in driver.seats and not session.is_behind):  # Or it is being sent.
                return ""
            return cry + words.about(state.actor, _("Your move."), _("{name} to play."))
    return driver.status()


def _your_move(session: Session) -> str:
    if not session.settings.shows_guide:
        return _("Your move.")
    is_holding = session.draft and session.draft.selected is not None
    return _("Your move: now tap a dot.") if is_holding else _("Your move: tap a ringed checker.")


def _prompt(session: Session, words: Words, status: str) -> str:
    phase, draft, state = session.phase, session.draft, session.frame.state
    if phase == "roll" and session.driver.by_hand:
        return f"{words.dice_wanted(state, session.entered)}: {', '.join(map(str, session.entered))}"
    if draft and phase in ("move", "done"):
        last = f"{words.steps(draft.moves[-1], state)}. " if draft.moves else ""
        left = sorted(draft.turn.dice_left, reverse=not draft.low_first)
        dice = _("Left to play: {dice}.").format(dice=", ".join(map(str, left)))
        return last + (dice if phase == "move" else status)
    return "" if phase == "wait" else status


def _headline(session: Session, words: Words) -> str:
    """What the frame on show is about, unless the board says it better."""
    state, event = session.frame.state, session.frame.event
    match event:
        case GameStarted():
            return words.new_game(state)
        case OpeningThrown() | Moved(steps=()) | Doubled() | Took() | Passed() | Resigned():
            return words.news(event, state)
    return ""


def _note(session: Session, settings: Settings) -> str:
    driver, terms = session.driver, session.match.terms
    is_fixed = session.is_running and driver.length_is_mine and session.match.events
    if is_fixed and (length := next_terms(session, settings).length) not in (terms.length, MONEY):
        return _("Match to {length} applies to the next match.").format(length=length)
    if is_fixed and driver.level not in (None, settings.level):
        return _("The new level applies to the next match.")
    if not session.is_running:
        return _tutor_note(settings)
    chosen = next_terms(session, settings)
    if is_fixed and chosen._replace(clock=terms.clock) != terms:
        return _("These choices apply to the next match. This one is {terms}.").format(terms=describe(terms))
    return "" if driver.length_is_mine else " · ".join(special_rules(terms))


def _tutor_note(settings: Settings) -> str:
    return _("The tutor is on, so the next match will not be rated.") if settings.tutor else ""


def _offer(session: Session, words: Words) -> Card:
    state = session.frame.state
    title = words.news(Doubled(state.turn), state).rstrip(".")
    choice = _("Take, and this game is played for {higher}. Pass, and you lose {lower} now.")
    return title, choice.format(higher=points(2 * state.cube_value), lower=points(state.cube_value))
