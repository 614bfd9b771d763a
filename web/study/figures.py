"""What a match is called."""

from game.coach.review import Subject
from game.history.results import Result
from game.i18n import _
from game.ui.analysis.figures import terms_text as terms_text
from game.ui.names import level_name


def subject_title(subject: Subject) -> str:
    state, names, (first, second) = subject.record.match.state, subject.names, subject.seats
    return f"{names[first]} {state.score[first]} : {state.score[second]} {names[second]} · {terms_text(state.terms)}"


def opponent_name(result: Result) -> str:
    return level_name(result.level) if result.level else result.friend


def subject_of_result(result: Result) -> Subject:
    you, opponent = _("You"), opponent_name(result)
    return Subject(result.record(), (opponent, you) if result.seat else (you, opponent), result.seat)
