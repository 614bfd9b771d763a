"""A finished match's score, worded alike wherever matches are listed."""

from collections.abc import Sequence

from game.i18n import _


def score_text(score: Sequence[int]) -> str:
    return "\xa0:\xa0".join(map(str, score))


def final_score(score: Sequence[int], cut_short: str = "") -> str:
    """`cut_short` is the state's. The score goes in the order of the names beside it, and 0 : 0 says nothing."""
    reason = {"resigned": _("by resignation"), "time": _("on time")}.get(cut_short)
    if not reason:
        return score_text(score)
    return f"{score_text(score)}, {reason}" if any(score) else reason
