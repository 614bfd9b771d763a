"""Asks the worker for a verdict."""

from game.ai.review import Decision, Verdict
from web import computer


async def judge(decision: Decision, *, with_luck: bool = False) -> Verdict:
    """Raises `computer.Unavailable`."""
    job = "game.ai.review.judge:judge" if with_luck else "game.ai.review.judge:judge_choice"
    verdict: Verdict = await computer.run(job, decision.situation.terms, decision)
    return verdict
