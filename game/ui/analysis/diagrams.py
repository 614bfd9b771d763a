"""A decision as a board shows it."""

from collections import Counter

from game.coach import Decision, Kind, Verdict
from game.coach.reasons.claims import WorstReply
from game.rules import Owner, Play, Step
from game.ui.board.scene import CubeFace, Die, Journey, Scene, Side, other


def diagram(decision: Decision, viewer: int, play: Play | None = None) -> Scene:
    """The viewer's seat is at the bottom, and the points are numbered for the side that decides.

    `play` is drawn as arrows. If another play was made, what it did differently is drawn under it.
    """
    position, roll = decision.situation.position, decision.situation.roll
    decider: Side = "mine" if decision.seat == viewer else "theirs"
    mover = other(decider) if decision.kind == Kind.TAKE else decider
    dice = tuple(map(Die, roll.dice)) if roll else ()
    arrows = _journeys(mover, play)
    is_another = play and decision.play and play.result != decision.play.result
    made = Counter(_journeys(mover, decision.play) if is_another else ()) - Counter(arrows)
    return Scene(
        position if mover == "mine" else position.flipped(),
        my_dice=dice if mover == "mine" else (),
        their_dice=dice if mover == "theirs" else (),
        turn=mover,
        cube=_cube(decision, mover),
        arrows=arrows,
        rejected=tuple(made.elements()),
        numbers=decider,
        variant=decision.situation.terms.variant,
    )


def reply_diagram(verdict: Verdict, viewer: int) -> Scene:
    """The board after the worse of the two plays that are compared, with the reply that punishes it most."""
    decision = verdict.decision
    reply = next(reason for reason in verdict.reasons or () if isinstance(reason, WorstReply))
    assert verdict.rival, "a reply is to a play"
    faced = decision.situation.after(verdict.rival.play.result)._replace(roll=reply.roll)
    scene = diagram(Decision(Kind.PLAY, faced, seat=1 - decision.seat), viewer, reply.play)
    return scene._replace(numbers=other(scene.turn or "mine"))  # As the reasons name the points.


def _journeys(side: Side, play: Play | None) -> tuple[Journey, ...]:
    """One arrow for each checker, with a stop on the way only where it hits."""
    journeys: list[Step] = []
    for step in play.steps if play else ():
        if earlier := next((each for each in journeys if each.end == step.start and not each.hit), None):
            journeys.remove(earlier)
            step = step._replace(start=earlier.start)
        journeys.append(step)
    return tuple(Journey(side, step.start, step.end) for step in journeys)


def _cube(decision: Decision, mover: Side) -> CubeFace | None:
    situation = decision.situation
    if decision.kind == Kind.TAKE:
        return CubeFace(2 * situation.cube.value, other(mover), offered=True)
    if not situation.cube_in_play:
        return None
    owners: dict[Owner, Side] = {Owner.MOVER: mover, Owner.OTHER: other(mover)}
    return CubeFace(situation.cube.value, owners.get(situation.cube.owner))
