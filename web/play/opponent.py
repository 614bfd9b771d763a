"""Asks the worker for the computer's decisions, and takes them to the table."""

from game.table import Double, Move, Pass, Phase, Take
from game.ui.session.local import COMPUTER, LocalDriver
from game.ui.session.session import Session
from web.worker import client as computer


async def let_computer_decide(session: Session, driver: LocalDriver, level: str) -> None:
    """An answer that comes after a Pause or a resignation is dropped. Asked again, the computer gives the same one."""
    match = driver.match
    state = match.state
    if state.phase == Phase.MOVE:
        decision: Move | Double | Take | Pass | None
        decision = Move(COMPUTER, (await computer.choose_play(state.situation, level)).play.steps)
    else:
        action = await computer.choose_cube(state.situation, level)
        if state.phase == Phase.DOUBLED:
            decision = Take(COMPUTER) if action.take else Pass(COMPUTER)
        else:
            decision = Double(COMPUTER) if action.double else None
    if driver.match is match and not session.paused:
        driver.send(decision) if decision else driver.decline_to_double()
