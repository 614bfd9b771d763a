"""The review of a match, one decision at a time. All but `judge` is light enough for the page."""

from game.ai.review.decisions import Decision, Kind, decisions
from game.ai.review.difference import Difference, Fact, difference
from game.ai.review.verdicts import Mark, Summary, Verdict, summarise

__all__ = [
    "Decision",
    "Difference",
    "Fact",
    "Kind",
    "Mark",
    "Summary",
    "Verdict",
    "decisions",
    "difference",
    "summarise",
]
