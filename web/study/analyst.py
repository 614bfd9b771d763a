"""Asks the worker for a verdict."""

from game.coach import Decision, Verdict
from web.worker import client as computer


async def judge(decision: Decision, *, with_luck: bool = False) -> Verdict:
    """Raises `computer.Unavailable`."""
    job = "game.coach.judge:judge" if with_luck else "game.coach.judge:judge_choice"
    verdict: Verdict = await computer.run(job, decision.situation.terms, decision)
    return verdict
