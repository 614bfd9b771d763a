"""Choosing a variant and its options, so that only terms that go together can come of it."""

from typing import Any

from game.rules import MONEY, Terms, Variant
from game.rules.terms import OPTIONS


def with_variant(terms: Terms, variant: Variant) -> Terms:
    """Keeps the options that the new variant allows."""
    chosen = Terms(terms.length, variant)
    for option in OPTIONS:
        if getattr(terms, option) and is_open(chosen, option):
            chosen = _switched(chosen, option, True)
    return chosen


def with_length(terms: Terms, length: int) -> Terms:
    """The Jacoby rule is for open sessions only."""
    return terms._replace(length=length, jacoby=terms.jacoby and length == MONEY)


def with_option(terms: Terms, option: str, is_on: bool) -> Terms:
    """The cube brings the koks along, where there can be one, and takes it away again."""
    if not is_open(terms, option):
        return terms
    chosen = _switched(terms, option, is_on)
    return with_option(chosen, "koks", is_on) if option == "cube" else chosen


def is_open(terms: Terms, option: str) -> bool:
    """Whether this option goes with all else that is chosen."""
    return _switched(terms, option, True).conflict() is None


def _switched(terms: Terms, option: str, is_on: bool) -> Terms:
    change: dict[str, Any] = {option: is_on}
    return terms._replace(**change)
