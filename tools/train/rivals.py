"""Losses on the rival plays of one roll, which lie along axis 1. `is_real` is false where a roll has too few.

An error that all rivals share chooses no wrong play, so their gaps and their order count most.
"""

from torch import Tensor


def gap_errors(errors: Tensor, is_real: Tensor) -> Tensor:
    """The errors without the part that all share. They must be zero where a play is not real."""
    return (errors - errors.sum(1, keepdim=True) / is_real.sum(1, keepdim=True)).masked_fill(~is_real, 0)


def order_loss(guesses: Tensor, equities: Tensor, is_real: Tensor, close: float) -> Tensor:
    """The cross-entropy between two rankings, in which gaps of about `close` count most."""
    guessed, right = ((each / close).masked_fill(~is_real, -1e4).log_softmax(1) for each in (guesses, equities))
    return -close * (right.exp() * guessed).sum()
