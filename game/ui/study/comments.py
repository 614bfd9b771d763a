"""What people have written about a match's moves: a file's comments, and the player's own notes."""

from markupsafe import Markup

from game.ai.jobs import RunJob
from game.coach.judge import Explain
from game.coach.puzzles import Puzzle
from game.coach.review import Review
from game.formats.record import Comment, Record
from game.history.library import Library
from game.i18n import _
from game.table.events import Misplayed
from game.ui.analysis.reason_words import answer, sentences
from game.ui.shell.markup import joined, tag

MOST_EXPLAINED = 40  # Mistakes in an exported match, the worst first.


def at_move(review: Review) -> Markup:
    """A comment on something that the review does not stop at, such as a game's start, is shown at the next stop."""
    before = review.neighbour(-1)
    first = 0 if before is None else review.decisions[before].event + 1
    last = len(review.subject.record.match.events) if review.neighbour(1) is None else review.decision.event
    written = [text for event, text in review.subject.record.comments if first <= event <= last]
    illegal = _("{name} made an illegal play, which stood and is not judged.")
    between = review.subject.record.match.events[first : last + 1]
    written += [illegal.format(name=review.subject.names[it.seat]) for it in between if isinstance(it, Misplayed)]
    return joined(tag("blockquote", text) for text in written)


async def with_ours(review: Review, library: Library, run: RunJob) -> Record:
    """The match with the player's notes and the coach's reasons added to its comments. Raises Unavailable."""
    record, ours = review.subject.record, []
    for decision in review.decisions:
        if (kept := library.kept_position(Puzzle.of(decision))) and kept.note:
            ours.append(Comment(decision.event, kept.note))
    for index in review.worst()[:MOST_EXPLAINED]:
        verdict = review.verdicts[index]
        verdict = verdict if verdict.reasons is not None else await run(Explain(verdict))
        ours.append(Comment(verdict.decision.event, " ".join([answer(verdict), *sentences(verdict)])))
    written = " ".join(text for _event, text in record.comments)  # It may have been exported, and imported again.
    new = (each for each in ours if not (each.text in written and each.event in dict(record.comments)))
    return record._replace(comments=tuple(sorted((*record.comments, *new), key=lambda each: each.event)))
