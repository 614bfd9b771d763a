"""The coach, as a review uses it."""

from game.coach import Verdict, decisions
from game.coach.judge import Explain, Judge
from game.formats.record import Record
from web.worker import client as worker

_mistakes: list[Verdict] = []


async def find_mistakes(record: object) -> int:
    verdicts = [await worker.run(Judge(decision)) for decision in decisions(Record.from_json(record).match)]
    _mistakes[:] = [verdict for verdict in verdicts if verdict.mark]
    return len(_mistakes)


async def explain(number: int) -> None:
    await worker.run(Explain(_mistakes[number]))
