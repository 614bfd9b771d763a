"""The computer and the rules, as the page uses them."""

import asyncio
import time

from game.ai.jobs import ChoosePlay
from game.ai.levels import FULL_BUDGET
from game.ai.rollout import Rollout, RolloutTally
from game.coach import Decision, Kind
from game.coach.position import Analyse
from game.formats.xgid import read_xgid
from game.rules import resignation_cost
from web.position.rollout import play_on_all_cores
from web.worker import client as worker

_running: list["asyncio.Task[object]"] = []


async def seconds_to_play(xgids: list[str]) -> list[float]:
    return [await _seconds_to_play(xgid) for xgid in xgids]


async def _seconds_to_play(xgid: str) -> float:
    began = time.perf_counter()
    await worker.run(ChoosePlay(read_xgid(xgid).situation, "master", FULL_BUDGET))
    return time.perf_counter() - began


async def look_deepest(xgid: str) -> None:
    situation = read_xgid(xgid).situation
    await worker.run(Analyse(Decision(Kind.PLAY if situation.roll else Kind.DOUBLE, situation), deepest=True))


async def seconds_to_resign(xgid: str) -> float:
    situation, began = read_xgid(xgid).situation, time.perf_counter()
    resignation_cost(situation)
    return time.perf_counter() - began


async def keep_thinking(xgid: str) -> None:
    async def think() -> None:
        while True:
            await _seconds_to_play(xgid)

    _running.append(asyncio.create_task(think()))


async def start_rollout(xgid: str, error: float) -> None:
    async def roll_out() -> tuple[float, int]:
        tally = RolloutTally(Rollout(read_xgid(xgid).situation, most=100_000, error=error))
        await play_on_all_cores(tally, cores=1)
        return tally.estimates[0].equity, tally.trials

    _running.append(asyncio.create_task(roll_out()))


async def rollout_result(patience: float) -> object:
    """The equity and the trials, or None if it is still running."""
    done, _ = await asyncio.wait(_running[-1:], timeout=patience)
    return _running.pop().result() if done else None
