"""The review of a match, one decision at a time."""

from game.coach.decisions import Decision, Kind, decisions
from game.coach.verdicts import Mark, Summary, Verdict, summarise

__all__ = ["Decision", "Kind", "Mark", "Summary", "Verdict", "decisions", "summarise"]
